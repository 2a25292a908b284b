// What an agent's own side says: the command line and the MCP server.
import { redact } from "../model/redact.js";
import type { CardView } from "../model/views.js";
import { alsoText } from "./card-status.js";
import { code, listed, plural, shellWord } from "./text.js";

interface Worktree {
  path: string;
  branch: string | null;
}

export const NO_TOKEN =
  "GUARD_URL is set, but there is no GitHub token. Set GITHUB_TOKEN or GH_TOKEN, or run `gh auth login`. Nothing was done locally.";
export const ODD_TOKEN = "The GitHub token holds a space or a line break. Set it again.";
export const NO_REMOTE =
  "GUARD_URL is set, but this repository has no remote that could name it. Add one, or unset GUARD_URL.";

export function badServiceUrl(url: string): string {
  return `GUARD_URL must be the service's http or https address, not ${code(redact(url))}.`;
}

export function noRepositoryIn(url: string): string {
  return `The remote ${code(redact(url))} names no owner and repository. Name the GitHub remote with --remote.`;
}

export function unreachable(url: string, cause: string): string {
  return `The service at ${redact(url)} did not answer (${cause}). Check GUARD_URL, and try again.`;
}

export function oddReply(url: string, status: number, error: unknown): string {
  const detail = typeof error === "string" ? `: ${error}` : ", and not as Integration Guard does. Check GUARD_URL.";
  return `The service at ${redact(url)} answered ${status}${detail}`;
}

export function noBranchCheckedOut(worktrees: Worktree[]): string {
  return `No branch is checked out here. ${chooseFrom(worktrees)}`;
}

export function onTheTarget(target: string, worktrees: Worktree[]): string {
  return `${code(target)} is the target, where work lands. ${chooseFrom(worktrees)}`;
}

function chooseFrom(worktrees: Worktree[]): string {
  const lines = worktrees.map(
    ({ path, branch }) => `- ${branch === null ? "no branch" : code(branch)} in ${code(path)}`,
  );
  return ["Name your own branch, even one that you have yet to create. The worktrees are:", ...lines].join("\n");
}

export function uncommitted(paths: string[], worktree: string): string {
  return `${code(worktree)} has ${plural(paths.length, "uncommitted file")}: ${listed(paths.map(code), 10)}. Commit, ignore or remove each, and call again. Nothing was pushed.`;
}

export function pushFailed(
  remote: string,
  branch: string,
  { isBehind, words }: { isBehind: boolean; words: string },
): string {
  const pull = code(`git pull --no-rebase ${shellWord(remote)} ${shellWord(branch)}`);
  return isBehind
    ? `${code(`${remote}/${branch}`)} has commits that your branch lacks. Run ${pull}, and ask again. Never force the push.`
    : `The push of ${code(branch)} failed, so nothing was asked to land: ${words}`;
}

export function branchMovedOn(branch: string): string {
  return `Someone has pushed other commits to ${code(branch)}. Pull them, and ask again.`;
}

export function notLandedYet({ state, waitsFor, next, obstacles, isRequested }: CardView): string {
  const standing = waitsFor === null ? `Its card is ${state}.` : `It is ${waitsFor}.`;
  const further = obstacles.slice(1).map(alsoText);
  return [standing, next, ...further, isRequested && "The request to land stands."].filter(Boolean).join(" ");
}
