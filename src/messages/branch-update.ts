import { isUpdated, type UpdateBar } from "../model/branch-update.js";
import type { Card } from "../model/card.js";
import type { Notice } from "../model/notice.js";
import { code, shellWord, shortId } from "./text.js";
import type { WaitWording } from "./wording.js";

export const BY_HAND = "Run `integration-guard worktree update` in its checkout to get the settled merge, and push.";
export const ONLY_GITHUB_CONFLICTS = `GitHub still sees a conflict, which the Guard can settle. ${BY_HAND}`;

const BARS: Record<UpdateBar, string> = {
  fork: "the Guard never pushes to a fork",
  signatures: "a rule requires signed commits, and the Guard has no key",
  shared: "it is a lasting branch or has rules of its own, which a push by the Guard could bypass",
};

const APPROVALS: (string | undefined)[] = ["approvals", "last-push", "code-owners", "host-review"];

export function updateMessage(target: string, branch: string): string {
  return `Merge ${target} into ${branch}`;
}

export function hostConflictWording(bar: UpdateBar): WaitWording {
  return {
    title: "GitHub sees a conflict",
    next: `GitHub sees a conflict, and lets in no merge but its own. The Guard cannot update this branch, since ${BARS[bar]}. ${BY_HAND}`,
  };
}

/** Empty unless the head is the Guard's own merge. */
export function updatedText(card: Card): string {
  if (!isUpdated(card)) return "";
  const pull = code(`git pull --no-rebase origin ${shellWord(card.branch)}`);
  const approval = card.obstacles.some(({ kind }) => APPROVALS.includes(kind))
    ? " A branch rule wants a new approval for this commit."
    : "";
  return `The Guard added its merge of ${code(card.target)} to this branch, as ${shortId(card.head)}. Run ${pull} before you push again.${card.request ? " The request to land stands." : ""}${approval}`;
}

export function notUpdatedText({ why }: Extract<Notice, { kind: "not-updated" }>): string {
  const reason = {
    fork: `${BARS.fork}. ${BY_HAND}`,
    signatures: `${BARS.signatures}. ${BY_HAND}`,
    shared: `${BARS.shared}. ${BY_HAND}`,
    refused: `GitHub refused the push. ${BY_HAND}`,
    "check-only": `the settings say \`mode: check-only\`. ${BY_HAND}`,
    stacked: "it is stacked on another pull request, which has to land first.",
    conflict: "it has a conflict that only its author can resolve.",
    current: "it already holds the target's tip.",
  }[why];
  return `The branch was not updated: ${reason}`;
}
