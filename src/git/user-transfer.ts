// Talking to a user's remote, as their own git would: with their credential helpers, ssh command and URL rewrites.
import { devNull } from "node:os";
import { shellWord } from "../messages/text.js";
import { configuredHooksOff, gitAsUser, type UserDir, userLines } from "./as-user.js";
import type { GitDir } from "./git-dir.js";
import { type PushResult, pushThrough, type Swap } from "./push.js";
import { transferOptions } from "./remote.js";
import { retryOnWorktreeRace } from "./run.js";
import { commitAt } from "./user-refs.js";

// Each of these overrides a setting by which a transfer would move more than the one branch.
const FETCH = ["fetch", "--quiet", "--refmap=", "--no-tags", "--no-prune", "--no-recurse-submodules"];
const PUSH = ["push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no"];

const MOST_FETCHES = 3;

/** Fetches the branch, moves its tracking ref, and returns its tip. */
export async function fetchBranch(home: UserDir, remote: string, branch: string): Promise<string> {
  const tip = await fetchTip(home, remote, branch);
  if (tip === null) throw new Error(`${remote} has no branch ${branch}.`);
  await track(home, remote, branch, tip);
  return tip;
}

/** The branch's present tip, or null if the remote has no such branch. Objects travel only if some are missing. */
export async function fetchTip(
  home: UserDir,
  remote: string,
  branch: string,
  isAtHand: (commit: string) => boolean = () => false,
): Promise<string | null> {
  for (let fetches = 0; fetches < MOST_FETCHES; fetches++) {
    const tip = await announcedTip(home, remote, branch);
    // Finding the commit is not enough: a killed fetch can leave it without its history. Only a ref proves that it is
    // complete.
    if (tip === null || isAtHand(tip) || tip === (await commitAt(home, trackingRef(remote, branch)))) return tip;
    await fetchObjects(home, remote, branch);
    // The branch may have been rewound between the two requests.
    if (await commitAt(home, tip)) return tip;
  }
  throw new Error(`${remote} does not serve the commit that it announces for ${branch}.`);
}

async function announcedTip(home: UserDir, remote: string, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const lines = await userLines(home, ["ls-remote", "--heads", "--", remote, ref], transferOptions({ url: remote }));
  return lines.map((line) => line.split("\t")).find(([, name]) => name === ref)?.[0] ?? null;
}

/** Brings the branch's objects, and writes no ref: other processes fetch here too, and would contend for it. */
async function fetchObjects(home: UserDir, remote: string, branch: string): Promise<void> {
  const args = [...FETCH, "--no-write-fetch-head", "--no-filter", "--", remote, `refs/heads/${branch}`];
  await retryOnWorktreeRace(() => gitAsUser(home, args, transferOptions({ url: remote })));
}

export function trackingRef(remote: string, branch: string): string {
  return `refs/remotes/${remote}/${branch}`;
}

/** Nothing depends on this ref, so losing it to another process's lock is no error. */
export async function track(home: UserDir, remote: string, branch: string, tip: string): Promise<void> {
  const args = ["update-ref", "-m", "integration-guard: fetch", trackingRef(remote, branch), tip];
  await gitAsUser(home, args, { allowExit: [1, 128] });
}

export function pushToRemote(home: UserDir, dir: GitDir, remote: string, swap: Swap): Promise<PushResult> {
  const config = {
    [`remote.${remote}.mirror`]: "false",
    // git moves the ref that a fetch would write, which in a mirror is a local branch that may be checked out.
    [`remote.${remote}.fetch`]: `^refs/heads/${swap.branch}`,
  };
  return pushThrough(dir, swap, (refspec, options) =>
    gitAsUser(home, [...PUSH, "--", remote, refspec], {
      ...options,
      ...transferOptions({ url: remote }, { ...config, ...options.config }),
    }),
  );
}

/** Moves one of the repository's own branches. Only with `isCheckedOut` may that touch a worktree's files. */
export async function pushToSelf(home: UserDir, dir: GitDir, swap: Swap, isCheckedOut: boolean): Promise<PushResult> {
  // Our settings do not reach the receiving git, so it gets its own.
  const settings = [
    `core.hooksPath=${devNull}`,
    ...Object.entries(await configuredHooksOff(home)).map((setting) => setting.join("=")),
    "core.fsmonitor=false",
    "receive.autogc=false",
    `receive.denyCurrentBranch=${isCheckedOut ? "updateInstead" : "refuse"}`,
  ];
  const receiver = `--receive-pack=git ${settings.map((setting) => `-c ${shellWord(setting)}`).join(" ")} receive-pack`;
  return pushThrough(dir, swap, (refspec, options) =>
    gitAsUser(home, [...PUSH, "--no-signed", receiver, "--", ".", refspec], options),
  );
}
