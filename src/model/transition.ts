import { isDeepStrictEqual } from "node:util";
import type { Stage } from "./attempt.js";
import { withCommit } from "./branch-update.js";
import {
  type Card,
  type CardState,
  isLive,
  type Judgement,
  type Landing,
  MOST_HEADS,
  type Observation,
  type Progress,
  type Requests,
  type Reservations,
  verdictOn,
} from "./card.js";
import type { Moment, Request } from "./command.js";
import type { Declaration } from "./declarations/declaration.js";
import { termsOf, withDescription } from "./declarations/on-card.js";
import type { Facts, HostTime } from "./facts.js";
import type { CardName, Lapse, Notice } from "./notice.js";
import { isBlocking, type Obstacle } from "./obstacles.js";
import type { RedTarget, Refusal } from "./refusal.js";
import { NO_OVERLAPS, type Order, type OverlappingWork } from "./reservations.js";
import type { Acceptance, Verdict } from "./verdict.js";

type ObservationChange = { kind: "observed"; facts: Facts } | { kind: "closed"; at: HostTime };

type RequestChange =
  | { kind: "requested"; request: Request }
  | { kind: "carried"; head: string }
  | { kind: "cancelled"; moment: Moment }
  | { kind: "lapsed"; lapse: Lapse }
  | { kind: "uncovered" | "hold-owed" | "hold-set" | "retried" | "update-asked" }
  | { kind: "label-spent"; at: HostTime }
  | { kind: "label-gone"; spentAt: HostTime }
  | { kind: "noticed"; notice: Notice }
  | { kind: "updating"; onto: string; commit: string }
  | { kind: "update-answered"; notice: Notice | null };

type JudgementChange =
  { kind: "judged"; verdict: Verdict; key: string; target: string } | { kind: "accepted"; acceptance: Acceptance };

type ReservationChange =
  | { kind: "declared"; direct: Declaration | null }
  | { kind: "compared"; overlapping: OverlappingWork }
  | { kind: "ordered"; order: Order };

type ProgressChange =
  | { kind: "weighed"; obstacles: Obstacle[] }
  | { kind: "held" | "unheld" }
  | { kind: "held-back"; parents: CardName[] }
  | { kind: "target-tested"; redTarget: RedTarget | null }
  | { kind: "staged"; stage: Stage }
  | { kind: "released"; why: string }
  | { kind: "refused"; head: string; refusal: Refusal }
  | { kind: "faulted"; error: string }
  | { kind: "landed"; landing: Landing; verdict: Verdict | null }
  | { kind: "finished" | "landed-twice" };

/** `kind` is also the kind of the event in the card's history. `by` is a login; without one it was the Guard. */
export type CardChange = { by?: string } & (
  | ObservationChange
  | RequestChange
  | JudgementChange
  | ReservationChange
  | ProgressChange
);

/** The one place where a card changes. Its state follows from the rest of it, so the two cannot disagree. */
export function transition(card: Card, change: CardChange): Card {
  if (change.kind === "observed" && card.landing) return { ...card, readAt: change.facts.readAt };
  if (!applies(card, change)) return card;
  const next = {
    ...card,
    ...observationAfter(card, change),
    ...requestsAfter(card, change),
    ...reservationsAfter(card, change),
  };
  Object.assign(next, judgementAfter(card, next, change), progressAfter(card, next, change));
  return { ...next, state: stateOf(next) };
}

/** Whether a change belongs in the card's history: a refresh that found the same things again does not. */
export function isEventful(before: Card, after: Card): boolean {
  const essence = ({ readAt: _, verdictKey: __, isFinished: ___, retries: ____, verdict, ...rest }: Card) => ({
    ...rest,
    // A cancel that comes after another, and finds no request, only moves the time of the last one.
    lastCancel: rest.lastCancel !== null,
    // A label can be found on the timeline before its webhook comes, and the two may date it differently.
    request: rest.request?.via === "label" ? { ...rest.request, at: 0 } : rest.request,
    findings: verdict?.findings.map((finding) => `${finding.id} ${finding.severity}`),
  });
  return !isDeepStrictEqual(essence(before), essence(after));
}

/** The audit log lists such a closing as the end of the request. One during the push may be the landing's own doing. */
export function closesOnRequest(card: Card, change: CardChange): boolean {
  return change.kind === "closed" && card.request !== null && card.landing === null && card.stage !== "pushing";
}

function stateOf(card: Card): CardState {
  if (card.landing) return "done";
  if (card.stage) return "integrating";
  if (card.closedAt !== null) return "closed";
  if (card.refusal || isBlocking(card.obstacles[0]) || verdictOn(card)?.outcome === "blocked") return "blocked";
  return card.request ? "queued" : "working";
}

/** A slow job may bring a change that the card has outgrown. */
function applies(card: Card, change: CardChange): boolean {
  switch (change.kind) {
    case "judged":
      return isLive(card) && change.verdict.head === card.head && change.target === card.target;
    case "refused":
      return change.head === card.head;
    case "label-gone":
      return change.spentAt === card.labelSpentAt;
    case "declared":
    case "compared":
    case "target-tested":
    case "faulted":
      return isLive(card);
    case "retried":
    case "staged":
    case "landed":
      return card.landing === null;
    default:
      return true;
  }
}

function observationAfter(card: Card, change: CardChange): Partial<Observation> {
  if (change.kind === "closed") return { closedAt: change.at };
  if (change.kind === "landed") return { head: change.landing.head, target: change.landing.target };
  if (change.kind !== "observed") return {};
  const { branch, target, title, description, fork, head, readAt, hasPriority = false } = change.facts;
  const heads = head === card.head ? card.heads : [...card.heads, { commit: head, at: readAt }].slice(-MOST_HEADS);
  return { branch, target, title, description, fork, head, heads, readAt, hasPriority, closedAt: null };
}

function requestsAfter(card: Card, change: CardChange): Partial<Requests> {
  switch (change.kind) {
    case "requested": {
      const { request } = change;
      const labelSpentAt = request.via === "label" ? null : card.labelSpentAt;
      if (request.via === "auto") return { request, labelSpentAt };
      return { request, labelSpentAt, notice: null, retries: card.retries + (card.refusal ? 1 : 0) };
    }
    case "carried":
      return { request: card.request && { ...card.request, head: change.head } };
    case "cancelled": {
      const isLate = card.landing?.byGuard || card.stage === "pushing";
      const lastCancel = { ...change.moment, isEarly: card.request === null };
      return { request: null, lastCancel, notice: isLate ? { kind: "too-late" } : null };
    }
    case "lapsed": {
      const needsAsking = card.needsAsking || change.lapse.kind === "pushed" || change.lapse.kind === "parent-left";
      return { request: null, notice: change.lapse, needsAsking };
    }
    case "uncovered":
    case "closed":
      return { request: null };
    case "hold-owed":
    case "hold-set":
      return { isHoldOwed: change.kind === "hold-owed" };
    case "label-spent":
      return { labelSpentAt: card.labelSpentAt ?? change.at };
    case "label-gone":
      return { labelSpentAt: null };
    case "update-asked":
      return { update: { ...card.update, isAsked: true }, notice: null };
    case "updating":
      return { update: withCommit(card.update, change.onto, change.commit) };
    case "update-answered":
      return { update: { ...card.update, isAsked: false }, notice: change.notice };
    case "noticed":
      return { notice: change.notice };
    case "retried":
      return { notice: null, retries: card.retries + 1 };
    case "target-tested":
      // What failed while the target was red must not count once it is green.
      return card.redTarget && !change.redTarget ? { retries: card.retries + 1 } : {};
    case "accepted":
      return { notice: null };
    case "landed":
      return card.notice?.kind === "too-late" ? {} : { notice: null };
    default:
      return {};
  }
}

function reservationsAfter(card: Card, change: CardChange): Partial<Reservations> {
  switch (change.kind) {
    case "observed": {
      const { description } = change.facts;
      return description === card.description ? {} : { declarations: withDescription(card.declarations, description) };
    }
    case "declared":
      return { declarations: { ...card.declarations, direct: change.direct } };
    case "compared":
      return { overlapping: change.overlapping };
    case "closed":
    case "landed":
      return { overlapping: NO_OVERLAPS };
    case "ordered":
      return { order: change.order };
    case "requested":
      return card.request ? {} : { order: { ...card.order, waitingSince: null, isOutOfPatience: false } };
    default:
      return {};
  }
}

function judgementAfter(card: Card, next: Card, change: CardChange): Partial<Judgement> {
  if (change.kind === "accepted") return { acceptances: [...card.acceptances, change.acceptance] };
  if (change.kind === "landed") return change.verdict ? withVerdict(card, change.verdict) : { verdict: null };
  if (change.kind === "judged") {
    // An analysis that failed may succeed later, so its question stays open.
    const isFinal = !change.verdict.findings.some(({ rule }) => rule === "analysis-incomplete");
    return { ...withVerdict(card, change.verdict), verdictKey: isFinal ? change.key : null };
  }
  const hasNewTerms =
    next.declarations !== card.declarations && termsOf(next.declarations) !== termsOf(card.declarations);
  if (change.kind !== "retried" && isSameMerge(card, next) && !hasNewTerms) return {};
  return { verdict: null, verdictKey: null, mergeBase: next.target === card.target ? card.mergeBase : null };
}

function withVerdict(card: Card, verdict: Verdict): Partial<Judgement> {
  // After a rewind the earlier base is the proof of it, so it stays until the branch is rid of the removed commits.
  const isRewound = verdict.findings.some((finding) => finding.rule === "target-rewritten");
  return {
    verdict,
    branchPoint: card.branchPoint ?? verdict.base,
    mergeBase: isRewound ? (card.mergeBase ?? verdict.base) : verdict.base,
  };
}

function progressAfter(card: Card, next: Card, change: CardChange): Partial<Progress> {
  switch (change.kind) {
    case "observed":
      return isSameMerge(card, next) ? {} : { refusal: null, fault: null, parents: [] };
    case "closed":
      return { obstacles: [], parents: [], redTarget: null };
    case "requested":
      return { parents: [], refusal: change.request.via === "auto" ? card.refusal : null };
    case "cancelled":
    case "lapsed":
    case "uncovered":
      return { parents: [] };
    case "target-tested":
      return { redTarget: change.redTarget };
    case "retried":
      return { refusal: null, redTarget: null, fault: null };
    case "judged":
      return { fault: null };
    case "weighed":
      return { obstacles: change.obstacles };
    case "held":
      return { obstacles: [{ kind: "hold" }, ...card.obstacles] };
    case "unheld":
      return { obstacles: card.obstacles.filter(({ kind }) => kind !== "hold") };
    case "held-back":
      return { parents: change.parents };
    case "staged":
      return { stage: change.stage, parents: [], fault: change.stage === "testing" ? null : card.fault };
    case "released":
      return { stage: null };
    case "refused":
      return { refusal: change.refusal, fault: null };
    case "faulted":
      return { fault: change.error };
    case "landed":
      return {
        landing: change.landing,
        stage: null,
        obstacles: [],
        parents: [],
        refusal: null,
        redTarget: null,
        fault: null,
      };
    case "landed-twice":
      return { landing: card.landing && { ...card.landing, isRepeated: true } };
    case "finished":
      return { isFinished: true };
    default:
      return {};
  }
}

function isSameMerge(a: Observation, b: Observation): boolean {
  return a.head === b.head && a.target === b.target;
}
