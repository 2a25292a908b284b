// The "why" of each entry in a card's history.

import type { Outcome } from "../model/attempt.js";
import { type Card, verdictOn } from "../model/card.js";
import { isBlocking } from "../model/obstacles.js";
import type { Pause } from "../model/pause.js";
import type { FailedCheck } from "../model/refusal.js";
import type { Order } from "../model/reservations.js";
import type { CardChange } from "../model/transition.js";
import type { Acceptance } from "../model/verdict.js";
import { placeOf, tally } from "./findings/summary.js";
import { linksInText } from "./links.js";
import { lapseText } from "./notices.js";
import { refusalInBrief } from "./refusal.js";
import { code, listed, oneLine, shortId } from "./text.js";
import { cardName, predecessorName, waitWording } from "./waits.js";

const MEANS: Record<string, string> = { auto: "`auto_land`", page: "the card's page" };

export const CLOSED_ON_REQUEST = "The request was withdrawn: it is no longer open for a guarded target.";

export function describeNewCard({ pull, head, target }: Card): string {
  return `${pull === null ? "The branch" : `#${pull}`} was first seen at ${shortId(head)}, aiming at ${code(target)}.`;
}

/** `card` is as the change has left it. */
export function describeChange(change: CardChange, card: Card): string {
  switch (change.kind) {
    case "observed":
      return `Seen at ${shortId(change.facts.head)}, aiming at ${code(change.facts.target)}.`;
    case "closed":
      return "No longer open for a guarded target.";
    case "requested":
      return `Asked by ${MEANS[change.request.via] ?? change.request.via} to land on ${code(change.request.target)}.`;
    case "carried":
      return `The request now covers ${shortId(change.head)}.`;
    case "cancelled":
      return "The request was cancelled.";
    case "lapsed":
      return `The request was withdrawn: ${lapseText(change.lapse)}.`;
    case "uncovered":
      return "`auto_land` no longer covers it.";
    case "held":
      return "Put on hold.";
    case "unheld":
      return "Taken off hold.";
    case "hold-owed":
      return "Put on hold, since `auto_land` would ask again.";
    case "hold-set":
      return "The hold label was added.";
    case "finished":
      return "Nothing is left to do after its landing.";
    case "landed-twice":
      return "It reached the target a second time, after someone had taken it off.";
    case "label-spent":
      return "The ready label stands for no request.";
    case "label-gone":
      return "The ready label was removed.";
    case "noticed":
      return `Answered: ${change.notice.kind}.`;
    case "retried":
      return "Asked to try again.";
    case "update-asked":
      return "Asked to merge the target into the branch.";
    case "updating":
      return `Adding ${shortId(change.commit)}, a merge of the target, to the branch.`;
    case "update-answered":
      return change.notice ? "The branch was not updated." : "The branch was updated.";
    case "accepted":
      return describeAcceptance(change.acceptance, card);
    case "weighed":
      if (change.obstacles.length === 0) return "No longer held back by its host.";
      return `${isBlocking(change.obstacles[0]) ? "Blocked:" : "Now"} ${change.obstacles.map((one) => waitWording(one).title).join("; ")}.`;
    case "declared":
      return change.direct ? "Its work was declared." : "Its declaration ended.";
    case "compared":
      return `Compared with other work: ${tally(change.overlapping.findings)}.`;
    case "ordered":
      return describeOrder(change.order);
    case "judged":
      return `Judged against ${shortId(change.verdict.target)}: ${tally(change.verdict.findings)}.`;
    case "held-back":
      return `Waits for ${listed(change.parents.map(cardName)) || "no other card"}.`;
    case "target-tested":
      return change.redTarget ? "CI fails on the target itself." : "The target is no longer red.";
    case "staged":
      return { built: "Merged into an attempt.", testing: "CI tests the attempt.", pushing: "The push begins." }[
        change.stage
      ];
    case "released":
      return change.why;
    case "refused":
      return `Blocked: ${refusalInBrief(change.refusal)}`;
    case "faulted":
      return `Error: ${code(oneLine(change.error))}`;
    case "landed":
      return `On the target as ${shortId(change.landing.commit)}${change.landing.byGuard ? "" : ", without the Guard"}.`;
  }
}

export function describePause({ isOn, reason }: Pause): string {
  if (!isOn) return "Landing was resumed.";
  return reason === "" ? "Landing was paused." : `Landing was paused: ${code(reason)}`;
}

export function describeFlake(check: FailedCheck): string {
  return `${linksInText([check])} flaked: it failed and passed on the same tree.`;
}

/** The finding goes with the next push, and its id alone would then say nothing. */
function describeAcceptance({ finding: id, reason }: Acceptance, card: Card): string {
  const found = verdictOn(card)?.findings.find((finding) => finding.id === id);
  const silence = card.obstacles.find((obstacle) => obstacle.kind === "missing-checks" && obstacle.id === id);
  const where = found?.path === undefined ? "" : ` at ${code(placeOf(found))}`;
  const what = found ? `, ${found.rule}${where}. ${found.message}` : silence ? `, ${waitWording(silence).title}.` : ".";
  return `Accepted finding ${id}${what} Reason: ${code(reason)}`;
}

function describeOrder({ predecessors, waitingSince, isOutOfPatience }: Order): string {
  if (isOutOfPatience) return "It has waited long enough for those who rely on what it changes.";
  if (waitingSince !== null) return "It waits for those who rely on what it changes.";
  return `It follows ${listed(predecessors.map(({ pull, standing }) => `${predecessorName(pull)} (${standing})`)) || "no other card"}.`;
}

export function describeOutcome({ kind }: Outcome): string {
  return {
    landed: "The attempt landed.",
    raced: "The target moved first.",
    interrupted: "The attempt was interrupted before it reached the target.",
    withdrawn: "A card in the attempt changed before the push.",
    passed: "CI passed the attempt, which only tested a suspect.",
    superseded: "Another run has made the attempt needless.",
    refused: "The remote refused the attempt.",
    failed: "The push failed.",
    "tests-failed": "CI failed on the attempt.",
    "tests-timed-out": "CI did not finish on the attempt in time.",
  }[kind];
}
