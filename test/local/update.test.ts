import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { WorkTree } from "../support/work-tree.js";

const exported = (...names: string[]) => names.map((name) => `export * from "./${name}.js";\n`).join("");

async function diverged(target, head) {
  const tree = await WorkTree.create();
  const base = await tree.commit({ "index.ts": exported("a"), "notes.txt": "one\n", ".gitignore": ".env\n" });
  const tip = await tree.commit(target);
  await tree.startBranch("task", base);
  const own = await tree.commit(head);
  async function update() {
    const { code, stdout } = await run(["worktree", "update", "--json"], { cwd: tree.path });
    return { code, ...JSON.parse(stdout) };
  }
  return { tree, tip, own, update, read: (path) => readFile(join(tree.path, path), "utf8") };
}

test("worktree update brings the settled merge into the checkout, once", async () => {
  const { tree, tip, own, update, read } = await diverged(
    { "index.ts": exported("a", "b") },
    { "index.ts": exported("a", "c") },
  );

  expect(await update()).toMatchObject({ code: 0, outcome: "updated" });

  expect(await tree.git("log", "-1", "--format=%P")).toBe(`${own} ${tip}`);
  expect([await read("index.ts"), await tree.git("status", "--porcelain")]).toEqual([exported("a", "b", "c"), ""]);
  expect(await update()).toMatchObject({ code: 0, outcome: "current" });
});

test("a real conflict changes nothing", async () => {
  const { tree, own, update } = await diverged({ "notes.txt": "two\n" }, { "notes.txt": "three\n" });

  expect(await update()).toMatchObject({
    code: 1,
    outcome: "conflict",
    verdict: { findings: [{ rule: "text-conflict" }] },
  });
  expect(await tree.git("rev-parse", "HEAD")).toBe(own);
});

test.for([
  ["an uncommitted edit", "notes.txt"],
  ["an ignored file", ".env"],
])("%s is not overwritten", async ([, path]) => {
  const { tree, own, update, read } = await diverged(
    { ".gitignore": "", ".env": "theirs\n", "notes.txt": "two\n" },
    { "c.txt": "c\n" },
  );
  await tree.write({ [path]: "mine\n" });

  expect(await update()).toMatchObject({
    code: 1,
    outcome: "refused",
    reason: expect.stringContaining("run the command again"),
  });
  expect([await tree.git("rev-parse", "HEAD"), await read(path)]).toEqual([own, "mine\n"]);
});

test("what a child took back from a parent that landed as a squash stays out", async () => {
  const tree = await WorkTree.create();
  await tree.commit({ "notes.txt": "one\n", ".github/integration-guard.yml": "strategy: squash\n" });
  await tree.startBranch("parent", "main");
  await tree.commit({ "notes.txt": "one\ntwo\n", "parent.txt": "parent\n" });
  await tree.startBranch("child", "parent");
  await tree.commit({ "notes.txt": "one\n" });
  expect(await run(["land", "parent"], { cwd: tree.path })).toMatchObject({ code: 0 });

  expect(await run(["worktree", "update"], { cwd: tree.path })).toMatchObject({ code: 0 });

  expect([await tree.git("show", "HEAD:notes.txt"), await tree.git("rev-parse", "HEAD^2")]).toEqual([
    "one",
    await tree.git("rev-parse", "main"),
  ]);
});
