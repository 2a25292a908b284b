import { expect, test } from "vitest";
import { diverge } from "../support/diverge.js";

function files(...paths: string[]) {
  return Object.fromEntries(paths.map((path) => [path, `// ${path}\n`]));
}

test("lists, by folder, each language with no analysis that both sides changed", async () => {
  const { verdict } = await diverge({
    base: files("README.md"),
    target: files("native/io/read.cpp", "tools/lint/a.lua", "api/only.rb", "web/a.js", "docs/a.md"),
    head: files("native/net/send.cpp", "include/send.h", "init.lua", "web/b.js", "docs/b.md"),
  });
  expect(verdict.outcome).toBe("clear");
  expect(verdict.unchecked).toEqual([
    { path: "include/", reason: "No analysis for C." },
    { path: "native/", reason: "No analysis for C++." },
    { path: "init.lua", reason: "No analysis for Lua." },
    { path: "tools/lint/", reason: "No analysis for Lua." },
  ]);
});

test("lists a file whose text conflict remains", async () => {
  const { verdict } = await diverge({ base: { a: "1\n" }, target: { a: "2\n" }, head: { a: "3\n" } });
  expect(verdict.unchecked).toEqual([{ path: "a", reason: expect.stringContaining("once that is resolved") }]);
});

test("lists a file that does not parse, and a language beside one that is read", async () => {
  const { verdict } = await diverge({
    base: { "users.py": "def create(): pass\n" },
    target: { "users.py": "def add(:\n", "app/Users.java": "class Users {}\n" },
    head: { "signup.py": "from users import create\n", "app/Signup.kt": "class Signup\n" },
  });
  expect(verdict.findings).toEqual([]);
  expect(verdict.unchecked).toEqual([
    { path: "app/", reason: "No analysis for Kotlin." },
    { path: "users.py", reason: "It does not parse as Python, so what it defines and uses is unknown." },
  ]);
});

test("lists the head's own file that does not parse, and JavaScript that imports changed TypeScript", async () => {
  const { verdict } = await diverge({
    base: { "users.ts": "export const create = 1;\n" },
    target: { "users.ts": "export const add = 1;\n" },
    head: { "signup.js": 'import { create } from "./users";\n', "main.go": "package main\nfunc (\n" },
  });
  expect(verdict.unchecked.map(({ path }) => path)).toEqual(["signup.js", "main.go"]);
});
