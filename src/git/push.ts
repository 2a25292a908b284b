import { randomUUID } from "node:crypto";
import { access, constants, mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorText } from "../model/redact.js";
import type { AttemptFailure } from "../model/refusal.js";
import { type GitDir, type GitOptions, git } from "./git-dir.js";
import { type Remote, transferOptions } from "./remote.js";
import type { RunResult } from "./run.js";

/** Moves `branch` forward from exactly `from`. */
export interface Swap {
  branch: string;
  from: string;
  to: string;
}

/** What the remote seemed to say. A reply can be lost, so only a fetch decides whether the push arrived. */
export type PushResult =
  | { kind: "accepted" }
  /** With `isRejected`, git has said that the branch did not move. With `isWithdrawn`, nobody wanted it to any more. */
  | { kind: "failed"; reason: string; isRejected?: boolean; isWithdrawn?: boolean }
  | Extract<AttemptFailure, { kind: "refused" }>;

// A plain push also succeeds on a branch that was rewound or deleted, and brings back what was removed. This hook sees
// the tip that the remote announced; the remote itself then refuses the update if that tip has changed.
const EXACT_TIP_HOOK = `#!/bin/sh
while read -r local_ref local_commit remote_ref remote_commit; do
  if [ "$remote_commit" != "$GUARD_JUDGED_TIP" ]; then
    echo "integration-guard: the target has moved" >&2
    exit 1
  fi
done
`;

const REFUSED =
  /\[remote rejected\] \(.*(declined|refusing|denied|prohibited|protected|not permitted)|returned error: 403/;
const REJECTED = /\[(remote )?rejected\]|integration-guard: the target has moved/;

/** It fails if the branch exists at another commit. */
export function creationOf(branch: string, commit: string): Swap {
  return { branch, from: "0".repeat(commit.length), to: commit };
}

/** It fails if the branch has moved on from `commit`, so no commit can be lost with it. */
export function deletionOf(branch: string, commit: string): Swap {
  return { branch, from: commit, to: "" };
}

export function pushExactly(dir: GitDir, remote: Remote, swap: Swap): Promise<PushResult> {
  return pushThrough(dir, swap, (refspec, options) =>
    git(dir, ["push", "--porcelain", "--", remote.url, refspec], {
      ...options,
      ...transferOptions(remote, options.config),
    }),
  );
}

/** `push` runs `git push --porcelain` with the refspec and the options that make it exact. The hook lives in `dir`. */
export async function pushThrough(
  dir: GitDir,
  { branch, from, to }: Swap,
  push: (refspec: string, options: GitOptions) => Promise<RunResult>,
): Promise<PushResult> {
  const result = await push(`${to}:refs/heads/${branch}`, {
    config: { "core.hooksPath": await installHook(dir) },
    env: { GUARD_JUDGED_TIP: from },
    allowExit: [1, 128],
  });
  return pushResultOf(result);
}

/** For a `catch` on a push that ended with no reply at all. */
export function failedPush(error: unknown): PushResult {
  return { kind: "failed", reason: errorText(error) };
}

export function pushResultOf({ code, stdout, stderr }: RunResult): PushResult {
  // A push that bypasses a rule prints the same lines as one that is refused, so the exit code decides.
  if (code === 0) return { kind: "accepted" };
  const output = `${stderr}\n${stdout}`;
  const reason = errorText(reasonIn(output));

  return REFUSED.test(output)
    ? { kind: "refused", reason }
    : { kind: "failed", reason, isRejected: REJECTED.test(output) };
}

/** git skips a hook that is missing or that it may not run, and pushes anyway. So write it each time, and test it. */
async function installHook(dir: GitDir): Promise<string> {
  const folder = join(dir.path, "guard-hooks");
  const draft = join(folder, randomUUID());
  await mkdir(folder, { recursive: true });
  await writeFile(draft, EXACT_TIP_HOOK, { mode: 0o700 });
  await rename(draft, join(folder, "pre-push"));
  await access(join(folder, "pre-push"), constants.X_OK).catch(() => {
    throw new Error(`Programs may not run from ${folder}. Put the data folder on a disk that is not mounted noexec.`);
  });
  return folder;
}

/** The remote's own lines, and git's summary of them. */
function reasonIn(output: string): string {
  const lines = output
    .split("\n")
    .flatMap((line) => /^(?:remote:|fatal:|error: (?=RPC|Untracked)|!\t\S+\t)(.*)/.exec(line)?.[1]?.trim() || []);
  return lines.join("\n") || output.trim();
}
