import { expect, test } from "vitest";
import { landingsOfLines, landingsOfPaths } from "../../src/git/history.js";
import { versionsOf } from "../../src/git/landings.js";
import { landingsOfText } from "../../src/git/search.js";
import { openUserRepository } from "../../src/git/user-repository.js";
import { WorkTree } from "../support/work-tree.js";

test("a merge commit that landed right on a branch's starting point is found as a cause", async () => {
  const tree = await WorkTree.create();
  await tree.commit({ "a.txt": "old\n" });
  await tree.startBranch("task");
  const from = await tree.commit({ "b.txt": "b\n" });
  await tree.startBranch("other", "main");
  await tree.commit({ "a.txt": "new\n" });
  await tree.switchTo("main");
  await tree.git("merge", "--no-ff", "--message", "Merge pull request #2", "other");
  const range = { from, to: await tree.git("rev-parse", "main") };
  const dir = { path: (await openUserRepository(tree.path)).commonDir };

  const found = [
    await landingsOfPaths(dir, range, ["a.txt"]),
    await landingsOfLines(dir, range, "a.txt", [1, 1]),
    await landingsOfText(dir, range, "a.txt", "new"),
    (await versionsOf(dir, range, ["a.txt"])).landings,
  ];

  expect(found).toMatchObject(Array(4).fill([{ commit: range.to }]));
});
