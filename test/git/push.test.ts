import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pushExactly } from "../../src/git/push.js";
import { runGit } from "../../src/git/run.js";
import { gitIn, scratchFolder, WorkTree } from "../support/work-tree.js";

const MOVED = { kind: "failed", reason: expect.stringContaining("the target has moved") };

/** A remote whose `main` is at `judged`, and a local commit on top of that. */
async function aboutToPush() {
  const tree = await WorkTree.create();
  const [older, judged, next] = [
    await tree.commit({ a: "1" }),
    await tree.commit({ a: "2" }),
    await tree.commit({ a: "3" }),
  ];
  const url = await scratchFolder();
  await gitIn(url, "init", "--quiet", "--bare", "--initial-branch=unused");
  await tree.git("push", "--quiet", url, `${judged}:refs/heads/main`);
  const dir = { path: join(tree.path, ".git") };
  return {
    ...{ dir, older, next },
    remote: (...args: string[]) => gitIn(url, ...args),
    push: () => pushExactly(dir, { url }, { branch: "main", from: judged, to: next }),
  };
}

test("moves the branch from the judged tip", async () => {
  const { push, remote, next } = await aboutToPush();
  expect(await push()).toEqual({ kind: "accepted" });
  expect(await remote("rev-parse", "main")).toBe(next);
});

test("does not fast-forward a branch that was rewound", async () => {
  const { push, remote, older } = await aboutToPush();
  await remote("update-ref", "refs/heads/main", older);

  expect(await push()).toMatchObject(MOVED);
  expect(await remote("rev-parse", "main")).toBe(older);
});

test("does not recreate a branch that was deleted", async () => {
  const { push, remote } = await aboutToPush();
  await remote("update-ref", "-d", "refs/heads/main");

  expect(await push()).toMatchObject(MOVED);
  expect(await remote("for-each-ref")).toBe("");
});

test("stays exact when its hook has been damaged, and pushes nothing when it cannot be put back", async () => {
  const { push, remote, older, dir } = await aboutToPush();
  await remote("update-ref", "refs/heads/main", older);
  const hooks = join(dir.path, "guard-hooks");
  await mkdir(hooks);
  await writeFile(join(hooks, "pre-push"), "", { mode: 0o644 });
  expect(await push()).toMatchObject(MOVED);

  await rm(hooks, { recursive: true });
  await writeFile(hooks, "not a folder");
  await expect(push()).rejects.toThrow();

  expect(await remote("rev-parse", "main")).toBe(older);
});

test("a git that hangs is stopped at its deadline", async () => {
  await expect(runGit(["-c", "alias.hang=!sleep 20", "hang"], { deadlineMs: 100 })).rejects.toThrow("no answer within");
});
