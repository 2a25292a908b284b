import { LABELS } from "../model/labels.js";
import type { CardName } from "../model/notice.js";
import type { Predecessor } from "../model/reservations.js";
import type { QueuePlace } from "../model/views.js";
import type { Wait } from "../model/waits.js";
import { violationAdvice } from "./branch-rules.js";
import { hostConflictWording } from "./branch-update.js";
import { checksWording } from "./checks.js";
import { pausedAdvice } from "./pause.js";
import { reviewWording } from "./reviews.js";
import { code, listed, shortId } from "./text.js";
import type { WaitWording } from "./wording.js";

export const HOW_TO_ASK = `add the ${code(LABELS.ready)} label or comment \`/guard land\``;

export function cardName({ pull, branch }: Pick<CardName, "pull" | "branch">): string {
  return pull === null ? code(branch) : `#${pull}`;
}

export function predecessorName(name: number | string): string {
  return typeof name === "number" ? `#${name}` : code(name);
}

export function waitWording(wait: Wait): WaitWording {
  switch (wait.kind) {
    case "request":
      return { title: "waiting for a request to land" };
    case "turn":
    case "own-check":
      return { title: "queued to land" };
    case "testing":
      return { title: "waiting for CI on the merged commit" };
    case "red-target":
      return {
        title: `waiting while CI fails on the target itself, at ${shortId(wait.commit)}`,
        next: "No card is blamed for that. Run the target's checks again, or land a fix: each card is tested once, and one that makes the target green lands.",
        links: wait.checks,
        isPlain: true,
      };
    case "check-only":
      return {
        title: "checked only",
        next: "The Guard lands nothing here, since the settings say `mode: check-only`. Merge it through GitHub.",
      };
    case "needs-forge":
      return {
        title: `waiting for GitHub, which ${code(wait.setting)} needs`,
        next: `The settings say ${code(wait.setting)}, which plain git cannot honour. Push this branch and open a pull request.`,
      };
    case "not-permitted":
      return {
        title: `waiting for a permission: ${wait.permission}`,
        next: `The Guard cannot tell whether CI has passed. Grant the App read access to ${wait.permission}, and accept the change on the installation.`,
      };
    case "paused":
      return { title: "waiting while landing is paused", next: pausedAdvice(wait) };
    case "update":
      return { title: "waiting to update its branch, since GitHub sees a conflict" };
    case "host-conflict":
      return hostConflictWording(wait.bar);
    case "native-stack":
      return {
        title: "it is in one of GitHub's own stacks",
        next: "GitHub merges its own stacks in the background, where the Guard cannot check what lands. Unstack these pull requests on GitHub and keep their bases, or set `land_via: push`. Then comment `/guard retry`.",
      };
    case "stacked":
      if (wait.stranded) {
        const how = wait.stranded.isNative
          ? ", as it is in one of GitHub's own stacks. Unstack it, change"
          : ". Change";
        return {
          title: `${cardName(wait.parent)} has landed, and is still its base`,
          next: `GitHub would not let the Guard change this pull request's base${how} the base to ${code(wait.stranded.target)}, and ask to land it again.`,
        };
      }
      return {
        title: `waiting for ${cardName(wait.parent)}, on which it is stacked`,
        next: `Land ${cardName(wait.parent)} first.`,
        isPlain: true,
      };
    case "branch-rules":
      return { title: "held by branch rules", next: violationAdvice(wait.violations, wait.methods) };
    case "changes-requested":
    case "approvals":
    case "code-owners":
    case "last-push":
    case "open-threads":
    case "host-review":
      return reviewWording(wait);
    case "draft":
      return { title: "waiting while it is a draft", next: "A draft never lands. Mark it as ready for review." };
    case "hold":
      return { title: `waiting until ${code(LABELS.hold)} is removed` };
    case "pending-checks":
    case "unapproved-checks":
    case "failed-checks":
    case "missing-checks":
    case "first-check":
      return checksWording(wait);
    case "unknown-pusher":
      return { title: "waiting to learn who pushed this commit" };
    case "parents": {
      const parents = listed(wait.parents.map(cardName));
      return {
        title: `waiting for ${parents} to land`,
        next: `This branch holds unlanded commits of ${parents}. Land that work first, or take its commits out of this branch.`,
      };
    }
    case "after":
      return {
        title: `waiting for ${listed(wait.predecessors.map(({ pull }) => predecessorName(pull)))} to land`,
        next: lostPredecessors(wait.predecessors),
      };
    case "cycle": {
      const cycle = [...wait.pulls, ...wait.pulls.slice(0, 1)].map(predecessorName).join(" after ");
      return {
        title: `stuck in a cycle: ${cycle}`,
        next: `These can never land, since each waits for the next: ${cycle}. Take one of them out of an \`after\` or a \`Depends-On\` line.`,
      };
    }
    case "dependents":
      return {
        title: `waiting up to 30 minutes for ${listed(wait.dependents.map(cardName))}, which relies on what this changes`,
      };
    case "fault":
      return { title: "retrying after an error" };
  }
}

function lostPredecessors(predecessors: Predecessor[]): string | undefined {
  const lost = predecessors.flatMap(({ pull, standing }) => {
    if (standing === "closed") return `${predecessorName(pull)} was closed without landing`;
    return standing === "unknown"
      ? `${predecessorName(pull)} is no ${typeof pull === "number" ? "pull request" : "branch with a card"} here`
      : [];
  });
  return lost.length > 0
    ? `This is declared to land after others, but ${listed(lost)}. Mend \`after\` or the \`Depends-On\` line.`
    : undefined;
}

export function cannotLandTogether(others: CardName[]): string {
  const names = listed(others.map(cardName));
  return `This branch and ${names} hold each other's commits, so they must land together, but together they are blocked. Merge one into the other, mend what collides, and push.`;
}

export function placeText({ place, runs, isSuspect, expectedAt }: QueuePlace): string {
  return [
    `number ${place} in the queue`,
    isSuspect && "a suspect after a red run",
    runs.length > 0 && `under test on ${listed(runs.map(code))}`,
    expectedAt && `expected to land at about ${expectedAt.slice(11, 16)} UTC`,
  ]
    .filter(Boolean)
    .join(", ");
}
