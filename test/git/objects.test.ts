import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { askBatch } from "../../src/git/batch.js";
import { commitCommand, createCommit } from "../../src/git/commits.js";
import { gitLines } from "../../src/git/git-dir.js";
import { presentCommits, readBlobs, readText } from "../../src/git/objects.js";
import { diffTree, listFiles } from "../../src/git/trees.js";
import { scratchFolder, WorkTree } from "../support/work-tree.js";

const fileOf = (dir, oid) => join(dir.path, "objects", oid.slice(0, 2), oid.slice(2));

async function repositoryWith(files) {
  const tree = await WorkTree.create();
  const commit = await tree.commit(files);
  return { tree, commit, dir: { path: join(tree.path, ".git") } };
}

test("a commit is the one that git would make, whatever its names and message hold", async () => {
  const { commit: parent, dir } = await repositoryWith({ "a.txt": "a\n" });
  const text = fc.string({ unit: fc.constantFrom(..." \t\r\n<>,:;\"'\\aé\u{1f600}"), maxLength: 5 });
  const person = fc.record({ name: fc.tuple(text, text).map((ends) => ends.join("x")), email: text });
  const parts = fc.record({ author: person, committer: person, message: text });

  await fc.assert(
    fc.asyncProperty(parts, async (typed) => {
      const commit = { ...typed, tree: `${parent}^{tree}`, parents: [parent, parent], date: "1700000000 -0330" };
      const { args, ...options } = commitCommand(commit);
      expect([await createCommit(dir, commit)]).toEqual(await gitLines(dir, args, options));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.for([
  [{ tree: "1".repeat(40) }, /object 1{40}.* missing/],
  [{ parents: ["1".repeat(40)] }, "a parent object is missing"],
  [{ author: { name: " <> ", email: "" } }, "is empty"],
] as const)("no commit is made with %j", async ([wrong, cause]) => {
  const { commit, dir } = await repositoryWith({ "a.txt": "a\n" });
  const parts = { tree: commit, parents: [commit], message: "", author: { name: "Agent", email: "" } };

  await expect(createCommit(dir, { ...parts, ...wrong })).rejects.toThrow(cause);
});

test("a blob that is damaged is reported in git's own words", async () => {
  const { tree, dir } = await repositoryWith({ "a.txt": "a\n" });
  const oid = await tree.git("rev-parse", "HEAD:a.txt");
  await rm(fileOf(dir, oid));
  await writeFile(fileOf(dir, oid), "");

  await expect(readText(dir, oid)).rejects.toThrow(/object file .* is empty/);
});

test("a git that cannot start fails the request, and not the process", async () => {
  const dir = { path: join(await scratchFolder(), "gone") };

  await expect(presentCommits(dir, ["1".repeat(40)])).rejects.toThrow("git cat-file failed: spawn git ENOENT");
});

test("a git that was interrupted while it was idle is started again", async () => {
  const { dir } = await repositoryWith({ "a.txt": "a\n" });
  const request = {
    args: ["-c", "alias.idle=!while read -r _; do echo $$ $PPID; done", "idle"],
    input: "\n",
    ending: "\n",
  };
  const pids = String(await askBatch(dir, request));

  for (const pid of pids.split(" ").reverse()) process.kill(Number(pid), "SIGKILL");

  expect(String(await askBatch(dir, request))).not.toBe(pids);
});

test("overlapping reads get their own blobs, however large or empty", async () => {
  const texts = ["", "small\n", "\0 missing\n".repeat(100_000)];
  const { commit, dir } = await repositoryWith({ ...texts });
  const oids = (await listFiles(dir, commit)).map(({ oid }) => oid);

  expect(await Promise.all(oids.map((oid) => readText(dir, oid)))).toEqual(texts);
  expect([...(await readBlobs(dir, oids)).values()].map(String)).toEqual(texts);
});

test("a tree that cannot be read is an error and no empty diff, and the next request is answered", async () => {
  const { tree, commit, dir } = await repositoryWith({ "lost/a.txt": "a\n" });
  const lost = await tree.git("rev-parse", "HEAD:lost");
  const later = await tree.commit({ "lost/a.txt": null, "b.txt": "b\n" });
  await rm(fileOf(dir, lost));

  const results = await Promise.allSettled([commit, "1".repeat(40), later].map((from) => diffTree(dir, from, later)));

  expect(results).toMatchObject([
    { reason: { message: expect.stringContaining("git diff-tree failed") } },
    { reason: { message: expect.stringContaining("missing") } },
    { value: [] },
  ]);
});

test("a repository that was made anew has lost its commits, even those that were read from a pack", async () => {
  const { tree, commit, dir } = await repositoryWith({ "a.txt": "a\n" });
  await tree.git("repack", "-adq");
  expect(await presentCommits(dir, [commit])).toEqual([commit]);

  await rm(dir.path, { recursive: true });
  await tree.git("init", "--quiet");

  expect(await presentCommits(dir, [commit])).toEqual([]);
});
