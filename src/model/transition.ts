import { isDeepStrictEqual } from "node:util";
import type { Stage } from "./attempt.js";
import { withCommit } from "./branch-update.js";
import { type Card, type CardState, isLive, type Landing, MOST_HEADS, verdictOn } from "./card.js";
import type { Moment, Request } from "./command.js";
import type { Declaration } from "./declarations/declaration.js";
import { type Declarations, termsOf, withDescription } from "./declarations/on-card.js";
import type { Facts, HostTime } from "./facts.js";
import type { CardName, Lapse, Notice } from "./notice.js";
import { isBlocking, type Obstacle } from "./readiness.js";
import type { Refusal } from "./refusal.js";
import { type Company, NO_COMPANY, type Order } from "./reservations.js";
import type { Acceptance, Verdict } from "./verdict.js";

/** Everything that can happen to a card. `by` is the login behind it; without one it was the Guard. */
export type Change = { by?: string } & (
  | { kind: "observed"; facts: Facts }
  | { kind: "closed"; at: HostTime }
  | { kind: "requested"; request: Request }
  | { kind: "carried"; head: string }
  | { kind: "cancelled"; moment: Moment }
  | { kind: "lapsed"; lapse: Lapse }
  | { kind: "uncovered" | "hold-owed" | "hold-set" | "finished" | "landed-twice" }
  | { kind: "label-spent"; at: HostTime }
  | { kind: "label-gone"; spentAt: HostTime }
  | { kind: "noticed"; notice: Notice }
  | { kind: "retried" | "update-asked" }
  | { kind: "updating"; onto: string; commit: string }
  | { kind: "update-answered"; notice: Notice | null }
  | { kind: "accepted"; acceptance: Acceptance }
  | { kind: "weighed"; obstacle: Obstacle | null }
  | { kind: "declared"; direct: Declaration | null }
  | { kind: "compared"; company: Company }
  | { kind: "ordered"; order: Order }
  | { kind: "judged"; verdict: Verdict; key: string; target: string }
  | { kind: "held-back"; parents: CardName[] }
  | { kind: "staged"; stage: Stage }
  | { kind: "released"; why: string }
  | { kind: "refused"; head: string; refusal: Refusal }
  | { kind: "faulted"; error: string }
  | { kind: "landed"; landing: Landing; verdict: Verdict | null }
);

/** The one place where a card changes. Its state follows from the rest of it, so the two cannot disagree. */
export function transition(card: Card, change: Change): Card {
  const next = { ...card, ...effectOf(card, change) };
  return { ...next, state: stateOf(next) };
}

/** Whether a change belongs in the card's history: a look that found the same things again does not. */
export function isEventful(before: Card, after: Card): boolean {
  const essence = ({ readAt: _, verdictKey: __, isFinished: ___, verdict, ...rest }: Card) => ({
    ...rest,
    findings: verdict?.findings.map((finding) => `${finding.id} ${finding.severity}`),
  });
  return !isDeepStrictEqual(essence(before), essence(after));
}

function stateOf(card: Card): CardState {
  if (card.landing) return "done";
  if (card.stage) return "integrating";
  if (card.closedAt !== null) return "closed";
  if (card.refusal !== null || isBlocking(card.obstacle) || verdictOn(card)?.outcome === "blocked") return "blocked";
  return card.request ? "queued" : "working";
}

function effectOf(card: Card, change: Change): Partial<Card> {
  switch (change.kind) {
    case "observed":
      return card.landing ? { readAt: change.facts.readAt } : observed(card, change.facts);
    case "closed":
      return { closedAt: change.at, request: null, obstacle: null, parents: [], company: NO_COMPANY };
    case "requested": {
      const labelSpentAt = change.request.via === "label" ? null : card.labelSpentAt;
      const order = card.request ? card.order : { ...card.order, waitingSince: null, isOutOfPatience: false };
      const afresh = change.request.via === "auto" ? {} : { notice: null, refusal: null };
      return { request: change.request, labelSpentAt, order, parents: [], ...afresh };
    }
    case "carried":
      return card.request ? { request: { ...card.request, head: change.head } } : {};
    case "cancelled": {
      const isLate = card.landing?.byGuard || card.stage === "pushing";
      return {
        request: null,
        lastCancel: { ...change.moment, isEarly: card.request === null },
        parents: [],
        notice: isLate ? { kind: "too-late" } : null,
      };
    }
    case "lapsed": {
      const needsAsking = card.needsAsking || change.lapse.kind === "pushed" || change.lapse.kind === "parent-left";
      return { request: null, parents: [], notice: change.lapse, needsAsking };
    }
    case "uncovered":
      return { request: null, parents: [] };
    case "hold-owed":
    case "hold-set":
      return { isHoldOwed: change.kind === "hold-owed" };
    case "finished":
      return { isFinished: true };
    case "landed-twice":
      return card.landing ? { landing: { ...card.landing, isRepeated: true } } : {};
    case "label-spent":
      return { labelSpentAt: card.labelSpentAt ?? change.at };
    case "label-gone":
      return card.labelSpentAt === change.spentAt ? { labelSpentAt: null } : {};
    case "noticed":
      return { notice: change.notice };
    case "retried":
      return card.landing ? {} : { verdict: null, verdictKey: null, refusal: null, fault: null, notice: null };
    case "update-asked":
      return { update: { ...card.update, isAsked: true }, notice: null };
    case "updating":
      return { update: withCommit(card.update, change.onto, change.commit) };
    case "update-answered":
      return { update: { ...card.update, isAsked: false }, notice: change.notice };
    case "accepted":
      return { acceptances: [...card.acceptances, change.acceptance], notice: null };
    case "weighed":
      return { obstacle: change.obstacle };
    case "declared":
      return isLive(card) ? declared(card, { ...card.declarations, direct: change.direct }) : {};
    case "compared":
      return isLive(card) ? { company: change.company } : {};
    case "ordered":
      return { order: change.order };
    case "judged":
      return isLive(card) && change.verdict.head === card.head && change.target === card.target
        ? { ...judged(card, change.verdict), verdictKey: isFinal(change.verdict) ? change.key : null, fault: null }
        : {};
    case "held-back":
      return { parents: change.parents };
    case "staged":
      return card.landing
        ? {}
        : { stage: change.stage, parents: [], ...(change.stage === "testing" && { fault: null }) };
    case "released":
      return { stage: null };
    case "refused":
      return change.head === card.head ? { refusal: change.refusal, fault: null } : {};
    case "faulted":
      return isLive(card) ? { fault: change.error } : {};
    case "landed":
      return card.landing ? {} : landed(card, change.landing, change.verdict);
  }
}

function observed(card: Card, facts: Facts): Partial<Card> {
  const { branch, target, title, description, fork, head, readAt, hasPriority = false } = facts;
  const effect: Partial<Card> = { branch, target, title, description, fork, head, readAt, hasPriority, closedAt: null };
  if (description !== card.description)
    Object.assign(effect, declared(card, withDescription(card.declarations, description)));
  if (head !== card.head) effect.heads = [...card.heads, { commit: head, at: readAt }].slice(-MOST_HEADS);
  if (target !== card.target) effect.mergeBase = null;
  const isSameMerge = head === card.head && target === card.target;
  return isSameMerge ? effect : { ...effect, verdict: null, verdictKey: null, refusal: null, fault: null, parents: [] };
}

function declared(card: Card, declarations: Declarations): Partial<Card> {
  const isSame = termsOf(declarations) === termsOf(card.declarations);
  return isSame ? { declarations } : { declarations, verdict: null, verdictKey: null };
}

function judged(card: Card, verdict: Verdict): Partial<Card> {
  // After a rewind the earlier base is evidence, so it stays until the branch is rid of the removed commits.
  const isEvidence = verdict.findings.some((finding) => finding.rule === "target-rewritten");
  return {
    verdict,
    branchPoint: card.branchPoint ?? verdict.base,
    mergeBase: isEvidence ? (card.mergeBase ?? verdict.base) : verdict.base,
  };
}

/** An analysis that failed may succeed later, so its question stays open. */
function isFinal({ findings }: Verdict): boolean {
  return !findings.some(({ rule }) => rule === "analysis-incomplete");
}

function landed(card: Card, landing: Landing, verdict: Verdict | null): Partial<Card> {
  return {
    ...(verdict ? judged(card, verdict) : { verdict: null }),
    landing,
    head: landing.head,
    target: landing.target,
    company: NO_COMPANY,
    stage: null,
    obstacle: null,
    parents: [],
    refusal: null,
    fault: null,
    notice: card.notice?.kind === "too-late" ? card.notice : null,
  };
}
