import { join } from "node:path";
import { expect, test } from "vitest";
import { Clone } from "../../src/git/clone.js";
import { presentCommits } from "../../src/git/history.js";
import { listFiles } from "../../src/git/trees.js";
import { scratchFolder, WorkTree } from "../support/work-tree.js";

test("an expected commit comes with the branch, and one that the remote lacks does not cost it", async () => {
  const origin = await WorkTree.create();
  const remote = { url: origin.path };
  const first = await origin.commit({ "a.txt": "a\n" });
  await origin.startBranch("it's");
  const head = await origin.commit({ "b.txt": "b\n" });
  const clone = new Clone(join(await scratchFolder(), "clone.git"), () => {});

  clone.expect(head);
  expect(await clone.fetchBranch(remote, "main")).toBe(first);
  expect(await presentCommits(clone.dir, [head])).toEqual([head]);

  const gone = "1".repeat(40);
  clone.expect(gone);
  expect(await clone.fetchBranch(remote, "it's")).toBe(head);
  expect(await clone.fetchCommits(remote, [gone, head])).toEqual([gone]);

  clone.expect(await origin.commit({ "c.txt": "c\n" }));
  expect(await clone.fetchBranch(remote, "absent")).toBeNull();
});

test("a tree that is named by a ref is listed as it stands now", async () => {
  const tree = await WorkTree.create();
  const dir = { path: join(tree.path, ".git") };
  await tree.commit({ "a.txt": "a\n" });
  await listFiles(dir, "main");

  await tree.commit({ "b.txt": "b\n" });

  expect(await listFiles(dir, "main")).toMatchObject([{ path: "a.txt" }, { path: "b.txt" }]);
});
