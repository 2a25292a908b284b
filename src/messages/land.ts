// What `land` says, when it works with plain git.

import type { LandReport } from "../model/land-report.js";
import type { Notice } from "../model/notice.js";
import { isFixed } from "../model/rules.js";
import { SETTINGS_PATH } from "../model/settings.js";
import { blocks, type Finding } from "../model/verdict.js";
import type { Mode } from "../model/views.js";
import type { Wait } from "../model/waits.js";
import { verdictInTerminal } from "./terminal.js";
import { code, inSections, listed, printable, shortId } from "./text.js";
import { cardName, waitWording } from "./waits.js";
import { gitCommand, someOf } from "./worktree/phrases.js";
import { afterLandingInTerminal } from "./worktree/terminal.js";

const AGAIN = "run `land` again";

export function landingInTerminal(report: LandReport, mode: Mode): string {
  const { state, commit, verdict, branch, remote, target, reason, worktree } = report;
  const where = code(remote === null ? target : `${remote}/${target}`);
  const headline =
    state === "done"
      ? `Done: ${code(branch)} is on ${where} as ${shortId(commit ?? "")} (${mode} mode).`
      : `Not landed: ${code(branch)} on ${where} (${mode} mode).`;
  const hasNews = verdict !== null && verdict.findings.length + verdict.unchecked.length + verdict.resolved.length > 0;
  const sections = [
    headline,
    hasNews && verdictInTerminal(verdict),
    reason,
    worktree && afterLandingInTerminal(worktree),
  ];
  return inSections(sections.map((section) => (section ? section.split("\n") : [])));
}

export const WHICH_TARGET = "Cannot tell which branch is the target. Name it with --target.";

export const UNKNOWN_IDENTITY = "git does not know who you are. Set `user.name` and `user.email` with `git config`.";

export function noSuchBranch(branch: string): string {
  return `This repository has no branch ${code(branch)}. \`git branch\` lists those that can land.`;
}

export function notABranchName(name: string): string {
  return `${code(name)} is not a branch's name. Give --target one such as \`main\`.`;
}

export function noSuchTarget(remote: string | undefined, target: string): string {
  const place = remote === undefined ? "This repository" : code(remote);
  return `${place} has no branch ${code(target)}. Create it, or name another with --target.`;
}

export function landingTheTarget(target: string, checkedOut: string[]): string {
  const others = checkedOut.filter((branch) => branch !== target).map(code);
  const choices = others.length > 0 ? ` The worktrees hold ${listed(others, 10)}.` : "";
  return `${code(target)} is the target. Name the branch that should land on it.${choices}`;
}

export const TOO_SHALLOW = `This shallow clone does not reach the merge-base. Run \`git fetch --unshallow\`, then ${AGAIN}.`;

export function partialClone(remote = "origin"): string {
  return `This is a partial clone. If an object is missing, run ${gitCommand("fetch", "--refetch", "--no-filter", remote)}.`;
}

export function fault(error: string): string {
  return `An error stopped the landing:\n${indented(error)}\nMend that, then ${AGAIN}.`;
}

export function notSigned(error: string): string {
  return `\`commit.gpgsign\` is set, and git could not sign the landing commit.\n${error}`;
}

export function remoteRefused(remote: string, target: string, reason: string): string {
  const next = `If ${code(target)} is protected, push this branch and open a pull request. Otherwise meet that rule, then ${AGAIN}.`;
  return `${code(remote)} refused the push:\n${indented(reason)}\n${next}`;
}

export function hookRefused(output: string): string {
  const next = `Mend what it found and commit, then ${AGAIN}. A person can skip the hook with \`--no-verify\`.`;
  return `Your pre-push hook refused the push:\n${indented(output)}\n${next}`;
}

export function markedBare(target: string, path: string): string {
  const mend = gitCommand("-C", path, "config", "core.bare", "false");
  const leftover = `If the repository is meant to be bare, delete ${code(`${path}/.git/index`)} instead.`;
  return `${code(target)} is checked out in ${code(path)}, but \`core.bare\` is set, so git would move it and leave the files behind. Run ${mend}, then run the command again. ${leftover}`;
}

export function dirtyTarget(target: string, path: string): string {
  return `${code(target)} is checked out in ${code(path)}, with uncommitted changes. Commit or stash them, then run the command again.`;
}

export function filesInTheWay(target: string, path: string, files: string[]): string {
  return `Moving ${code(target)} would overwrite files in ${code(path)} that git does not track: ${someOf(files)}. Move them away, then run the command again.`;
}

export function checkoutRefused(target: string, reason: string): string {
  const next = `Finish any rebase or bisection of it, or mend that error, then run the command again.`;
  return `git would not move ${code(target)}:\n${indented(reason)}\n${next}`;
}

export function unpushedSubmodule(path: string, commit: string): string {
  return `Submodule ${code(path)} is at ${shortId(commit)}, which none of its remotes has. Push that commit, then ${AGAIN}.`;
}

export function lfsNotUploaded(reason: string): string {
  const next = `Install Git LFS or mend that error, then ${AGAIN}.`;
  return `This branch has Git LFS files, and \`git lfs push\` failed:\n${indented(reason)}\n${next}`;
}

export function alreadyOnTarget(branch: string, target: string): string {
  return `There was nothing to push: every commit of ${code(branch)} was already on ${code(target)}.`;
}

export function nothingToLand(branch: string, target: string): string {
  return `${code(branch)} has no commits of its own: it stands at a commit of ${code(target)}. Commit the work on it, then ${AGAIN}.`;
}

export function landingRemoved(commit: string, target: string): string {
  const next = "To bring the work back on purpose, cherry-pick it onto a new branch and land that.";
  return `This branch landed as ${shortId(commit)}, and someone has since removed that from ${code(target)}. ${next}`;
}

export function branchMoved(branch: string): string {
  return `${code(branch)} moved while it waited. To land it as it is now, ${AGAIN}.`;
}

export function notGuarded(branch: string, target: string, settingsPath = SETTINGS_PATH): string {
  return `Either ${code(branch)} was deleted, or \`targets\` in ${code(settingsPath)} leaves out ${code(target)}. List it there, or name another with --target.`;
}

export const WITHDRAWN_BEFORE_PUSH = "A request was withdrawn just before the push, so nothing was pushed.";
export const PUSH_UNDER_WAY = `The waiting ended after the push had begun. To learn whether it arrived, ${AGAIN}.`;

export function blockedByFindings(findings: Finding[], asked: string[] = []): string {
  const unknown = asked.filter((id) => !findings.some((finding) => finding.id === id));
  const fixed = findings.filter(({ id, rule }) => asked.includes(id) && isFixed(rule));
  const canAccept = findings.filter(blocks).every(({ rule }) => !isFixed(rule));
  return [
    ...unknown.map((id) => `The verdict has no finding ${code(id)} to accept.`),
    ...fixed.map(({ id }) => `Finding ${code(id)} cannot be accepted: with it there is nothing sound to land.`),
    `Mend what blocks it and commit, then ${AGAIN}; the branch needs no push.`,
    ...(canAccept ? ["A person can overrule a finding with `--accept <id> --reason <text>`."] : []),
  ].join(" ");
}

export function withdrawn(notice: Notice | null): string {
  const why =
    notice?.kind === "parent-left" ? `: it holds commits of ${cardName(notice.parent)}, which did not land` : "";
  return `The request was withdrawn${why}. To land the branch as it is now, ${AGAIN}.`;
}

export function stillWaiting(wait: Wait, target: string, settingsPath = SETTINGS_PATH): string {
  if (wait.kind === "turn") return `It was still waiting for its turn. To try once more, ${AGAIN}.`;
  if (wait.kind === "parents" && wait.parents.some(({ branch }) => branch === target)) {
    return `This branch holds commits of your local ${code(target)} that were never pushed. Push them or take them out of this branch, then ${AGAIN}.`;
  }
  const { title, next } = waitWording(wait);
  if (wait.kind === "check-only") {
    return `Nothing lands through the Guard here, since ${code(settingsPath)} says \`mode: check-only\`. Run \`check\` for the verdict, and open a pull request.`;
  }
  return next ?? `It is ${title}. When that is over, ${AGAIN}.`;
}

function indented(output: string): string {
  return output.replace(/^/gm, "  ");
}

export function otherTarget(branch: string, own: string, target: string): string {
  return `${code(branch)} is bound for ${code(own)}, and not for ${code(target)} as the first branch is. Land it by itself.`;
}

export function landErrorInTerminal(branch: string, error: string): string {
  return printable(`Error: ${code(branch)}: ${error}`);
}
