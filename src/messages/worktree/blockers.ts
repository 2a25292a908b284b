import type { Claim } from "../../model/worktree/claim.js";
import { isBeingCreated, type Manifest } from "../../model/worktree/manifest.js";
import { code, listed, oneLine, plural } from "../text.js";
import { gitCommand, processesOf, someOf, worktreeCommand } from "./phrases.js";

export const UNTIL_RUN_ENDS =
  "This run still works in the folder. It is removed when the run ends, unless work would be lost.";

export function activeRun(path: string, claim: Claim): string {
  return `A run has been working in ${code(path)} since ${claim.takenAt} (${processesOf(claim)}). Wait for it to end, or stop it.`;
}

export function activeLease(path: string, claim: Claim): string {
  return `\`worktree ${claim.purpose}\` holds the claim on ${code(path)} (${processesOf(claim)}). Try again when it has ended.`;
}

export function halfDone(manifest: Manifest): string {
  const { branch, stage, error } = manifest;
  if (stage === "removed") return `The worktree of ${code(branch)} has just been removed.`;
  const command = isBeingCreated(manifest) ? "create" : stage === "rebasing" ? "rebase" : "cleanup";
  const cause = error === null ? "" : ` (${oneLine(error)})`;
  return `The worktree of ${code(branch)} stopped at the stage \`${stage}\`${cause}. Run ${worktreeCommand(command, branch)} to finish that.`;
}

export function missing(path: string): string {
  return `The folder ${code(path)} is gone. Bring it back, or drop its record with \`worktree cleanup --force --reason <text>\` and the branch.`;
}

export function moved(path: string, to: string): string {
  return `The worktree is recorded at ${code(path)}, but its branch is now in ${code(to)}. Run ${worktreeCommand("adopt", to)}.`;
}

export function damaged(path: string): string {
  return `The record of ${code(path)} cannot be read. Run ${worktreeCommand("adopt", path)} to write a new one.`;
}

export function linked(path: string): string {
  return `${code(path)} now leads through a symbolic link, and links are not followed. Put the folder back, or remove the link.`;
}

export function foreign(path: string): string {
  return `${code(path)} is not the worktree that was recorded there. If it should be, run ${gitCommand("worktree", "repair", path)} and adopt it again; otherwise move it away.`;
}

export function holdsWorktree(path: string, inner: string): string {
  return `${code(path)} holds another worktree, ${code(inner)}. Move or remove that one first.`;
}

export function otherBranch(path: string, branch: string, present: string | null): string {
  const where = present === null ? "a detached HEAD" : code(present);
  const first = present === null ? "Finish any rebase there, give new commits a branch, then run" : "Run";
  return `${code(path)} is on ${where}, not on ${code(branch)}. ${first} ${gitCommand("-C", path, "switch", branch)}.`;
}

export function dirty(path: string, files: string[]): string {
  return `${code(path)} has uncommitted changes to ${someOf(files)}. Commit or discard them.`;
}

export function inProgress(path: string, operation: string): string {
  return `A ${operation} is in progress in ${code(path)}. Finish or abort it.`;
}

export function untracked(path: string, files: string[]): string {
  return `${code(path)} has untracked files: ${someOf(files)}. Commit, ignore or delete them.`;
}

export function unpushed(branch: string, count: number): string {
  return `${code(branch)} has ${plural(count, "commit")} that no remote has. Land or push the branch.`;
}

export function unpushedModules(gitDirs: string[]): string {
  return `A submodule has commits that no remote has, in ${someOf(gitDirs)}. Push them.`;
}

export function unmerged(branch: string, base: string, count: number): string {
  return `${code(branch)} has ${plural(count, "commit")} that ${code(base)} lacks. Land the branch.`;
}

export function locked(path: string): string {
  return `Someone has locked ${code(path)}. When they are done, run ${gitCommand("worktree", "unlock", path)}.`;
}

export function inUse(path: string, users: { pid: number; name: string }[]): string {
  const names = users.map(({ pid, name }) => `${code(name)} (process ${pid})`);
  return `${code(path)} is in use by ${listed(names)}. Leave the folder, and close what has it open.`;
}

export function inspectionFailed(path: string, diagnostic: string): string {
  return `Could not tell what work ${code(path)} holds (${oneLine(diagnostic)}). Mend that and try again.`;
}

export function stays(branch: string, reasons: string[]): string {
  return `${reasons.join(" ")} Then run ${worktreeCommand("cleanup", branch)}.`;
}
