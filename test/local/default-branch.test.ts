import { expect, test } from "vitest";
import { withClient } from "../../src/client/open-client.js";
import { cleanUpWorktree } from "../../src/worktrees/cleanup.js";
import { rebaseWorktree } from "../../src/worktrees/rebase.js";
import { gitEnv } from "../support/work-tree.js";
import { Machine } from "./fixture.js";

/** A clone that noted `main` as the default. `change` has the remote choose `next`. */
async function cloned() {
  const machine = await Machine.create();
  await machine.primary.git("remote", "set-head", "origin", "main");
  const change = async (start = "main") => {
    await machine.inRemote("branch", "next", start);
    await machine.inRemote("symbolic-ref", "HEAD", "refs/heads/next");
  };
  const land = (branch: string, target?: string) =>
    withClient({ repo: machine.primary.path, env: gitEnv, branch, target }, (client) => client.land(branch, {}));
  return { machine, change, land };
}

test("work follows a changed default branch, unless its base was named", async () => {
  const { machine, change, land } = await cloned();
  await (await machine.managed("usual")).commit({ "b.txt": "b\n" });
  await (await machine.managed("named", "main")).commit({ "c.txt": "c\n" });
  await change();
  await machine.pushElsewhere({ "next.txt": "n\n" });

  expect(await (await machine.managed("new")).git("ls-files")).toContain("next.txt");
  expect(await machine.primary.git("rev-parse", "--abbrev-ref", "origin/HEAD")).toBe("origin/next");
  expect(await land("usual")).toMatchObject({ state: "done", target: "next", worktree: { removed: true } });
  expect(await land("named")).toMatchObject({ state: "done", target: "main" });
});

test("landing, rebasing and cleaning up all follow a renamed default branch", async () => {
  const { machine, land } = await cloned();
  const { workspace } = await machine.guard();
  await machine.worktree("unmanaged", { "b.txt": "b\n" });
  await machine.managed("behind");
  const merged = await machine.managed("merged");
  await merged.commit({ "c.txt": "c\n" });
  await machine.inRemote("branch", "--move", "main", "trunk");
  await merged.git("push", "--quiet", machine.remote, "merged:trunk");

  expect(await cleanUpWorktree(workspace, { branch: "merged" })).toMatchObject({ removed: true });
  expect(await land("unmanaged")).toMatchObject({ state: "done", target: "trunk" });
  expect(await rebaseWorktree(workspace, { branch: "behind", env: {} })).toMatchObject({ base: { branch: "trunk" } });
});

test("a branch does not take the former default's commits along", async () => {
  const { machine, change, land } = await cloned();
  await machine.pushElsewhere({ "only-on-main.txt": "m\n" });
  const tree = await machine.managed("task");
  await tree.commit({ "b.txt": "b\n" });
  await change("main~");

  const refusal = await land("task").catch(String);
  expect(refusal).toContain("is now `next`");
  await tree.shell(/`(git rebase .*?)`/.exec(String(refusal))[1]);

  expect(await land("task")).toMatchObject({ state: "done", target: "next" });
  expect(await machine.inRemote("ls-tree", "--name-only", "next")).toBe("a.txt\nb.txt");
});

test("a default that the user has pinned stands", async () => {
  const { machine, change, land } = await cloned();
  await machine.primary.git("config", "remote.origin.followRemoteHEAD", "never");
  await change();
  await (await machine.managed("task")).commit({ "b.txt": "b\n" });

  expect(await land("task")).toMatchObject({ state: "done", target: "main" });
});
