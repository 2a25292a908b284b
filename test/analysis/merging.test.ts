import { expect, test } from "vitest";
import { diverge, verdictIn } from "../support/diverge.js";
import { numberedLines, WorkTree } from "../support/work-tree.js";

const base = { "a.txt": numberedLines() };

test("names the landing that wrote the conflicting lines, not others that touched the file", async () => {
  const { tree, cause } = await diverge({
    base,
    target: { "a.txt": ["line 20.", "theirs"] },
    head: { "a.txt": ["line 20.", "ours\nand more"] },
  });
  await tree.commit({ "a.txt": ["line 2.", "one\ntwo\nthree"] }, "Lengthen the top (#43)");

  expect((await verdictIn(tree)).findings).toMatchObject([
    {
      rule: "text-conflict",
      path: "a.txt",
      line: 22,
      endLine: 27,
      inHead: [{ path: "a.txt", line: 20, endLine: 21 }],
      causes: [{ commit: cause, pull: 41, title: "Land other work", line: 22 }],
    },
  ]);
});

test("names the landing that deleted the lines", async () => {
  const { tree, cause } = await diverge({
    base,
    target: { "a.txt": ["line 9.\n", ""] },
    head: { "a.txt": ["line 9.", "ours"] },
  });
  await tree.commit({ "a.txt": ["line 25.", "elsewhere"] });

  expect((await verdictIn(tree)).findings[0].causes).toMatchObject([{ commit: cause }]);
});

test("keeps a finding's id while the target moves on", async () => {
  const { tree, verdict } = await diverge({
    base,
    target: { "a.txt": ["line 9.", "x"] },
    head: { "a.txt": ["line 9.", "y"] },
  });
  await tree.commit({ "a.txt": ["line 1.", "one\ntwo"] });

  expect((await verdictIn(tree)).findings[0].id).toBe(verdict.findings[0].id);
});

const renamed = (to: string, text = numberedLines()) => ({ "a.txt": null, [to]: text });

test.for([
  ["an edit against a deletion", { "a.txt": null }, { "a.txt": ["line 9.", "y"] }, "a.txt", "which #41 deleted"],
  ["a deletion against an edit", { "a.txt": ["line 9.", "x"] }, { "a.txt": null }, "a.txt", "This branch deletes"],
  ["two additions", { "b.txt": "x\n" }, { "b.txt": "y\n" }, "b.txt", "lines 1-5"],
  ["two binaries", { "b.bin": Buffer.from([0, 1]) }, { "b.bin": Buffer.from([0, 2]) }, "b.bin", "line by line"],
  ["a file against a folder", { "b/c.txt": "x\n" }, { b: "y\n" }, "b", "directory in the way"],
  ["two renames", renamed("x.txt"), renamed("y.txt"), "a.txt", "rename/rename"],
  ["a rename against a deletion", { "a.txt": null }, renamed("y.txt"), "y.txt", "rename/delete"],
  [
    "edits across the head's rename",
    { "a.txt": ["line 9.", "x"] },
    renamed("y.txt", numberedLines().replace("line 9.", "y")),
    "y.txt",
    "lines 9-13",
  ],
  [
    "edits across the target's rename",
    renamed("x.txt", numberedLines().replace("line 9.", "x")),
    { "a.txt": ["line 9.", "y"] },
    "x.txt",
    "lines 9-13",
  ],
  ["CRLF files", { "a.txt": "x\r\n" }, { "a.txt": "y\r\n" }, "a.txt", "lines 1-5"],
  [
    "a path that looks like a pattern",
    { ":(glob)*.txt": "x\n" },
    { ":(glob)*.txt": "y\n" },
    ":(glob)*.txt",
    "lines 1-5",
  ],
] as const)("explains %s", async ([, target, head, path, phrase]) => {
  const { verdict, cause } = await diverge({ base, target, head });

  expect(verdict).toMatchObject({ outcome: "blocked", tree: null });
  expect(verdict.findings).toMatchObject([
    { path, message: expect.stringContaining(phrase), causes: [{ commit: cause }] },
  ]);
});

test("explains a file added to a folder that the target renamed", async () => {
  const { verdict, cause } = await diverge({
    base: { "old/a.txt": numberedLines() },
    target: { "old/a.txt": null, "new/a.txt": numberedLines() },
    head: { "old/b.txt": "b\n" },
  });

  expect(verdict.findings).toMatchObject([{ rule: "text-conflict", path: "new/b.txt", causes: [{ commit: cause }] }]);
});

test("follows the target's attributes in any folder, and never the branch's", async () => {
  const sides = { target: { "docs/log.md": "- start\n- theirs\n" }, head: { "docs/log.md": "- start\n- ours\n" } };
  const union = { "docs/.gitattributes": "log.md merge=union\r\n" };
  const start = { "docs/log.md": "- start\n" };

  const byTarget = await diverge({ ...sides, base: start, target: { ...sides.target, ...union } });
  const byBranch = await diverge({ ...sides, base: start, head: { ...sides.head, ...union } });

  expect(await byTarget.tree.git("show", `${byTarget.verdict.tree}:docs/log.md`)).toBe("- start\n- theirs\n- ours");
  expect(byBranch.verdict.outcome).toBe("blocked");
});

test("merges a criss-cross as git merge does", async () => {
  const tree = await WorkTree.create();
  await tree.commit(base);
  await tree.startBranch("task");
  const ours = await tree.commit({ "a.txt": ["line 2.", "ours"] });
  await tree.switchTo("main");
  const theirs = await tree.commit({ "a.txt": ["line 20.", "theirs"] });
  await tree.git("merge", "--no-edit", ours);
  await tree.commit({ "a.txt": ["theirs", "line 20."] }, "Revert theirs");
  await tree.switchTo("task");
  await tree.git("merge", "--no-edit", theirs);
  await tree.commit({ "a.txt": ["ours", "line 2."] }, "Revert ours");

  const verdict = await verdictIn(tree);

  expect(`${await tree.git("show", `${verdict.tree}:a.txt`)}\n`).toBe(numberedLines());
});

async function stackedOn(landParent: (tree: WorkTree) => Promise<unknown>) {
  const tree = await WorkTree.create();
  await tree.commit(base);
  await tree.startBranch("task");
  await tree.commit({ "b.txt": "draft\n" });
  const parent = await tree.commit({ "c.txt": "temporary\n" });
  await tree.commit({ "b.txt": "final\n", "c.txt": null });
  await tree.switchTo("main");
  await landParent(tree);
  await tree.commit({ "later.txt": "later\n" });
  return { tree, verdict: await verdictIn(tree, { base: parent }) };
}

test("--base reveals a squashed parent, whose changes the branch may then edit and delete", async () => {
  const { tree, verdict } = await stackedOn((tree) => tree.commit({ "b.txt": "draft\n", "c.txt": "temporary\n" }));

  expect(verdict.outcome).toBe("clear");
  expect(await tree.git("ls-tree", "--name-only", verdict.tree)).toBe("a.txt\nb.txt\nlater.txt");
});

test("--base reveals a rewrite that kept only part of what was there", async () => {
  const { verdict } = await stackedOn((tree) => tree.commit({ "b.txt": "draft\n" }, "Keep the draft only"));

  expect(verdict.findings[0]).toMatchObject({
    rule: "target-rewritten",
    message: expect.stringContaining("2 commits"),
  });
});
