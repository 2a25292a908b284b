import type { Claim } from "../../model/worktree/claim.js";
import type { Manifest, Refusal } from "../../model/worktree/manifest.js";
import type { Clash } from "../../model/worktree/names.js";
import { code, shortId } from "../text.js";
import { activeLease, activeRun, halfDone } from "./blockers.js";
import { someOf, worktreeCommand } from "./phrases.js";

const NOT_ADOPTABLE = {
  primary: "it is the primary checkout, which is never managed. Use `worktree create` instead.",
  foreign: "it is not the top folder of one of this repository's worktrees. `git worktree list` shows them.",
  busy: "a merge, rebase or the like is in progress there. Finish or abort it first.",
  detached: "it is not on a branch that has commits. Run `git switch -c <name>` there first.",
  shared: "another worktree has the same branch checked out. Switch one of them to another branch.",
  remote: "its own configuration points the remote somewhere else than the repository's does. Make them agree.",
  base: "it has the base branch itself checked out. Run `git switch -c <name>` there first.",
  unrelated: "its branch shares no known history with the base. Name another with --base, or deepen a shallow clone.",
};

interface BranchHolder {
  branch: string;
  path?: string;
  isAdoptable: boolean;
}

export function claimed(path: string, claim: Claim): Refusal {
  return { refused: "claimed", message: claim.purpose === "run" ? activeRun(path, claim) : activeLease(path, claim) };
}

export function gitStillRunning(path: string, pid: number): Refusal {
  const message = `git is still at work in ${code(path)} (process ${pid}). Try again when it has ended.`;
  return { refused: "claimed", message };
}

export function unfinished(manifest: Manifest): Refusal {
  return { refused: "unfinished", message: halfDone(manifest) };
}

export function branchTaken(branch: string, clash: Clash, holder: BranchHolder): Refusal {
  const problem = {
    same: holder.path ? `already has a worktree, ${code(holder.path)}` : "already exists",
    nested: `cannot exist beside ${code(holder.branch)}, because git keeps branches as files and folders`,
    case: `differs from ${code(holder.branch)} only in case, which some file systems cannot tell apart`,
  }[clash];
  return { refused: "branch-taken", message: `The branch ${code(branch)} ${problem}. ${wayOut(clash, holder)}` };
}

export function beingCreated(branch: string): Refusal {
  const message = `Another command is creating the worktree of ${code(branch)}. Choose another name.`;
  return { refused: "branch-taken", message };
}

export function takenAndNotSetUp({ branch, path }: Manifest): Refusal {
  const message = `The branch ${code(branch)} already has a worktree, ${code(path)}, whose set-up failed. If it is yours, run ${worktreeCommand("setup", branch)}. Otherwise choose another name.`;
  return { refused: "branch-taken", message };
}

function wayOut(clash: Clash, { path, isAdoptable }: BranchHolder): string {
  if (clash !== "same") return "Choose another name.";
  if (!path) return "Choose another name, or check it out with `git worktree add` and adopt that folder.";
  return isAdoptable ? `Choose another name, or run ${worktreeCommand("adopt", path)}.` : "Choose another name.";
}

export function pathInUse(path: string, other: string): Refusal {
  const message = `${code(path)} overlaps ${code(other)}, which belongs to this repository. Choose a folder outside it with --path.`;
  return { refused: "path-taken", message };
}

export function pathNotEmpty(path: string): Refusal {
  return {
    refused: "path-taken",
    message: `Something is already at ${code(path)}. Move it away, or choose another path.`,
  };
}

export function ambiguousCreation({ branch, path }: Manifest): Refusal {
  const message = `Creating the worktree of ${code(branch)} was interrupted, and the branch or ${code(path)} has changed since. Nothing was touched. Check the branch out with \`git worktree add\` if no folder has it, and adopt that folder.`;
  return { refused: "mismatch", message };
}

export function notAdoptable(path: string, cause: keyof typeof NOT_ADOPTABLE): Refusal {
  return { refused: "not-adoptable", message: `Cannot adopt ${code(path)}: ${NOT_ADOPTABLE[cause]}` };
}

export function alreadyManaged(branch: string, path: string): Refusal {
  const message = `${code(path)} is already managed, as the worktree of ${code(branch)}. ${worktreeCommand("list")} shows its state.`;
  return { refused: "path-taken", message };
}

export function wouldOverwrite(path: string, files: string[]): Refusal {
  const message = `The rebase would overwrite files in ${code(path)} that git does not track: ${someOf(files)}. Move them away first.`;
  return { refused: "not-clean", message };
}

export function rebaseConflict(branch: string, onto: string, files: string[]): Refusal {
  const message = `${code(branch)} conflicts with its base in ${someOf(files)}. The rebase was aborted, and nothing changed. To resolve that, run \`git merge ${shortId(onto)}\` in the worktree.`;
  return { refused: "conflict", message };
}
