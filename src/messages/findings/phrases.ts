import type { Cause, Finding } from "../../model/verdict.js";
import { code, listed, shellWord, shortId } from "../text.js";

export type Wording = Pick<Finding, "message" | "next">;

/** How the reader's own repository names the target. */
export interface TargetName {
  branch: string;
  /** The remote to fetch it from, if it is not a local ref. */
  remote?: string;
  /** Whether the branch has already taken in the change that a finding comes from. */
  isTakenIn?: boolean;
}

export function targetRef({ branch, remote }: TargetName): string {
  return shellWord(remote ? `${remote}/${branch}` : branch);
}

/** A command that works on the target, after a fetch where one is needed. */
export function afterFetch(target: TargetName, command: string): string {
  return code(target.remote ? `git fetch ${shellWord(target.remote)} && ${command}` : command);
}

/** "Run `git fetch origin && git merge origin/main`, <mend>, commit and push." */
export function mergeAndMend(target: TargetName, mend: string): string {
  if (target.isTakenIn) return `Taking ${code(target.branch)} in has not mended this, so ${mend}, commit and push.`;
  return `Run ${afterFetch(target, `git merge ${targetRef(target)}`)}, ${mend}, commit and push.`;
}

/** "#41", or the commit where no pull request is known. */
export function causeName(cause: Cause): string {
  return cause.pull === undefined ? `commit ${shortId(cause.commit)}` : `#${cause.pull}`;
}

/** "#41 and #44", or the target itself where no commit could be singled out. */
export function causeNames(causes: Cause[], target: TargetName): string {
  return listed([...new Set(causes.map(causeName))]) || code(target.branch);
}
