import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Clone } from "../../src/git/clone.js";
import { indexHistory, mergeBases } from "../../src/git/history.js";
import { presentCommits } from "../../src/git/objects.js";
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

test("history is indexed as it grows, and a lock that was left on the index stops nothing", async () => {
  const tree = await WorkTree.create();
  const dir = { path: join(tree.path, ".git") };
  const first = await tree.commit({});
  await indexHistory(dir, first);
  const chain = join(dir.path, "objects/info/commit-graphs/commit-graph-chain");
  const before = await readFile(chain, "utf8");
  await indexHistory(dir, await tree.commit({}));
  expect(await readFile(chain, "utf8")).not.toBe(before);

  await writeFile(`${chain}.lock`, "");
  const tip = await tree.commit({});
  await indexHistory(dir, tip);

  expect(await mergeBases(dir, tip, first)).toEqual([first]);
});
