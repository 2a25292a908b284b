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
    { path: "web/", reason: "No analysis for JavaScript without `checkJs`." },
  ]);
});

test("says that rules did not run on a text conflict", async () => {
  const { verdict } = await diverge({ base: { a: "1\n" }, target: { a: "2\n" }, head: { a: "3\n" } });
  expect(verdict.unchecked).toEqual([{ path: ".", reason: expect.stringContaining("because of the text conflict") }]);
});

test("lists JavaScript that both sides changed, unless checkJs covers it", async () => {
  const sides = {
    target: { "lib/users.js": "module.exports = {};\n" },
    head: { "lib/signup.js": 'require("./users.js").createUser();\n' },
  };
  const base = { "lib/users.js": "module.exports = { createUser() {} };\n" };
  const checked = { ...base, "tsconfig.json": '{ "compilerOptions": { "allowJs": true, "checkJs": true } }' };

  expect((await diverge({ base, ...sides })).verdict.unchecked).toEqual([
    { path: "lib/", reason: "No analysis for JavaScript without `checkJs`." },
  ]);
  expect((await diverge({ base: checked, ...sides })).verdict.unchecked).toEqual([]);
});
