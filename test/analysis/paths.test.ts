import { mkdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { branched, diverge, verdictIn } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";

const base = { "README.md": "Shop\n" };
const files = (...paths) => Object.fromEntries(paths.map((path) => [path, `${path}\n`]));

async function commitLinks(tree, links) {
  for (const [path, destination] of Object.entries<string>(links)) {
    await mkdir(dirname(join(tree.path, path)), { recursive: true });
    await symlink(destination, join(tree.path, path));
  }
  await tree.commit({});
}

test("blocks links that lead out of the repository, however they get there, and passes the rest", async () => {
  const { tree } = await branched({ base, target: {}, head: {} });
  await tree.switchTo("task");
  const outward = { absolute: join(tree.path, "README.md"), "docs/up": "../../sibling", through: "docs/root/.." };
  const inward = { "docs/root": "..", "docs/index.md": "../README.md", dangling: "dist/a.js", loop: "loop" };
  await commitLinks(tree, { ...outward, ...inward });

  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict)).toEqual(Object.keys(outward).map((path) => `block stray-symlink ${path}`));
  expect(verdict.findings[0].next).toContain("git rm --cached -- absolute");
});

test("only warns of a test's link to a system file", async () => {
  const { tree } = await branched({ base, target: {}, head: {} });
  await tree.switchTo("task");
  await commitLinks(tree, { "test/empty": "/dev/null", "test/data": "/dev/shm/my-data" });
  expect(outlineOf(await verdictIn(tree))).toEqual(["block stray-symlink test/data", "warn stray-symlink test/empty"]);
});

test("a link that is moved counts only if the move makes it lead out", async () => {
  const { tree } = await branched({ base, target: {}, head: {} });
  await commitLinks(tree, { "docs/shared": "../../shared", "docs/index.md": "../README.md" });
  await tree.startBranch("task");
  await tree.shell("git mv docs/shared docs/common && git mv docs/index.md index.md && git commit -m Move");
  expect(outlineOf(await verdictIn(tree))).toEqual(["block stray-symlink index.md"]);
});

test("blocks two paths that one disk cannot hold, and warns of two spellings of a folder", async () => {
  const { verdict } = await diverge({
    base,
    target: files("Build", "Lib/a.txt", "caf\u00e9.md", "docs/Setup.md", "Assets/a.png"),
    head: files("build/out.txt", "lib/a.txt", "cafe\u0301.md", "docs/setup.md", "assets/b.png"),
  });
  expect(outlineOf(verdict)).toEqual([
    "block case-collision build/out.txt #41",
    "block case-collision cafe\u0301.md #41",
    "block case-collision docs/setup.md #41",
    "block case-collision lib/a.txt #41",
    "warn case-collision assets/b.png #41",
  ]);
  expect(verdict.findings[1].message).toContain("Unicode form");
});

test("passes a change of case, and spellings that one side holds by itself", async () => {
  const { verdict } = await diverge({
    base: { ...base, ...files("Net/a.txt", "net/b.txt") },
    target: files("Net/c.txt"),
    head: { "README.md": null, "Readme.md": "Shop\n", ...files("net/d.txt", "x.h", "X.h") },
  });
  expect(outlineOf(verdict)).toEqual([]);
});
