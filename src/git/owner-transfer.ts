// Talking to a user's remote, as their own git would: with their credential helpers, ssh command and URL rewrites.
import { devNull } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { GitDir } from "./git-dir.js";
import { gitAs, linesAs, type Owner } from "./owner.js";
import { type PushResult, pushThrough, type Swap } from "./push.js";
import { transferOptions } from "./remote.js";
import { GitError } from "./run.js";

// Each of these overrides a setting by which a transfer would move more than the one branch.
const FETCH = ["fetch", "--quiet", "--refmap=", "--no-tags", "--no-prune", "--no-recurse-submodules"];
const PUSH = ["push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no"];

/** A fetch reads every worktree's HEAD, and fails on one that `git worktree add` is still writing. */
const HALF_ADDED_WORKTREE = /(bad object|failed to read) \S*worktrees\//;
const MOST_TRIES = 6;

/** The branch's tip as the remote has it now, or null if it has no such branch. */
export async function announcedTip(owner: Owner, remote: string, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const lines = await linesAs(owner, ["ls-remote", "--heads", "--", remote, ref], transferOptions({ url: remote }));
  return lines.map((line) => line.split("\t")).find(([, name]) => name === ref)?.[0] ?? null;
}

/** Brings the branch's objects, and writes no ref: other processes fetch here too, and would contend for it. */
export async function fetchObjects(owner: Owner, remote: string, branch: string): Promise<void> {
  const args = [...FETCH, "--no-write-fetch-head", "--no-filter", "--", remote, `refs/heads/${branch}`];
  for (let tries = 1; ; tries++) {
    const { code, stderr } = await gitAs(owner, args, { ...transferOptions({ url: remote }), allowExit: [1, 128] });
    if (code === 0) return;
    if (!HALF_ADDED_WORKTREE.test(stderr) || tries === MOST_TRIES) throw new GitError(args, stderr);
    await sleep(tries * 100);
  }
}

export function trackingRef(remote: string, branch: string): string {
  return `refs/remotes/${remote}/${branch}`;
}

/** No landing depends on this ref, so losing it to another process's lock is no error. */
export async function track(owner: Owner, remote: string, branch: string, tip: string): Promise<void> {
  const args = ["update-ref", "-m", "integration-guard: fetch", trackingRef(remote, branch), tip];
  await gitAs(owner, args, { allowExit: [1, 128] });
}

export function pushToRemote(owner: Owner, dir: GitDir, remote: string, swap: Swap): Promise<PushResult> {
  const config = {
    [`remote.${remote}.mirror`]: "false",
    // git moves the ref that a fetch would write, which in a mirror is a local branch that may be checked out.
    [`remote.${remote}.fetch`]: `^refs/heads/${swap.branch}`,
  };
  return pushThrough(dir, swap, (refspec, options) =>
    gitAs(owner, [...PUSH, "--", remote, refspec], {
      ...options,
      ...transferOptions({ url: remote }, { ...config, ...options.config }),
    }),
  );
}

/** Moves one of the repository's own branches. Only with `isCheckedOut` may that touch a worktree's files. */
export function pushToSelf(owner: Owner, dir: GitDir, swap: Swap, isCheckedOut: boolean): Promise<PushResult> {
  // Our settings do not reach the receiving git, so it gets its own.
  const settings = [
    `core.hooksPath=${devNull}`,
    "core.fsmonitor=false",
    "receive.autogc=false",
    `receive.denyCurrentBranch=${isCheckedOut ? "updateInstead" : "refuse"}`,
  ];
  const receiver = `--receive-pack=git ${settings.map((setting) => `-c ${setting}`).join(" ")} receive-pack`;
  return pushThrough(dir, swap, (refspec, options) =>
    gitAs(owner, [...PUSH, "--no-signed", receiver, "--", owner.repository.commonDir, refspec], options),
  );
}
