import { code, listed } from "../text.js";
import { gitCommand, worktreeCommand } from "./phrases.js";

export const FORCE_NEEDS_BRANCH = "Name the branch to force. With no branch, `cleanup` only lists candidates.";
export const WHICH_BRANCH = "No branch is checked out here. Name the branch.";

export function badBranchName(name: string): string {
  return `${code(name)} cannot be used as a branch name. Use one such as \`agent/fix-login\`: at most 200 bytes, with no spaces, no \`..\`, none of \`~^:?*[\\\`, and not starting with \`-\`, \`refs/\` or a remote's name.`;
}

export function badReason(limit: number): string {
  return `An override needs a reason of 1 to ${limit} characters. Give it with --reason.`;
}

export function flagNeedsReason(flag: string): string {
  return `${flag} and --reason <text> go together. Give both, or neither.`;
}

export function notManaged(branch: string): string {
  return `${code(branch)} has no managed worktree. ${worktreeCommand("list")} shows the ones there are, and \`worktree adopt <path>\` takes over one that another tool made.`;
}

export function whichRemote(name: string, remotes: string[]): string {
  const next = remotes.length > 0 ? `Choose among ${listed(remotes.map(code))} with --remote.` : "Leave out --remote.";
  return `This repository has no remote named ${code(name)}. ${next}`;
}

export function noBase(branch: string | undefined): string {
  const problem = branch ? `No commit of ${code(branch)} is known here.` : "Cannot tell which branch is the base.";
  return `${problem} Name a branch that has commits with --base.`;
}

export function fetchFailed(remote: string, diagnostic: string): string {
  return `Could not fetch the base from ${code(remote)}, so nothing was changed. Mend that and try again, or accept the commit that was last fetched with \`--allow-stale-base --reason <text>\`.\n${diagnostic}`;
}

export function defaultBranchChanged(branch: string, remote: string, former: string, present: string): string {
  const problem = `The default branch of ${code(remote)} is now ${code(present)}, and ${code(branch)} holds commits of ${code(former)} that it lacks.`;
  const rebase = gitCommand("rebase", "--onto", `${remote}/${present}`, `${remote}/${former}`);
  return `${problem} To leave those behind, run ${rebase} on the branch, and ask again. Otherwise choose one of the two with --target.`;
}

export function noSuchFolder(path: string): string {
  return `There is no folder at ${code(path)}. \`git worktree list\` shows the worktrees' paths.`;
}

export function cannotStart(program: string, diagnostic: string): string {
  return `Could not start ${code(program)} (${diagnostic}). It runs in the worktree with no shell; for one, use \`-- sh -c '…'\`.`;
}
