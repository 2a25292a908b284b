// A card, in the five parts that change together. `transition.ts` has one function for each part.
import { z } from "zod";
import type { Stage } from "./attempt.js";
import { type BranchUpdate, NO_UPDATE } from "./branch-update.js";
import type { Moment, Request } from "./command.js";
import type { Declaration } from "./declarations/declaration.js";
import { type Declarations, inForce, NO_DECLARATIONS, termsOf, withDescription } from "./declarations/on-card.js";
import type { Facts, HostTime } from "./facts.js";
import type { CardName, Notice } from "./notice.js";
import type { Obstacle } from "./obstacles.js";
import type { RedTarget, Refusal } from "./refusal.js";
import { NO_ORDER, NO_OVERLAPS, type Order, type OverlappingWork } from "./reservations.js";
import { type Acceptance, type Verdict, withAcceptances } from "./verdict.js";

export const MOST_HEADS = 200;

export const stateSchema = z.enum(["working", "queued", "integrating", "done", "blocked", "closed"]);

export const seenHeadSchema = z.object({
  commit: z.string(),
  /** By the host's clock. */
  at: z.number(),
  /** On a card's first head: those of the branch's earlier card, oldest first. They only show how it was rebased. */
  earlier: z.array(z.string()).optional(),
});

export const landingSchema = z.object({
  /** The commit that a fetch showed on the target. */
  commit: z.string(),
  head: z.string(),
  target: z.string(),
  /** Whether the changes arrived without the head itself. */
  squashed: z.boolean(),
  byGuard: z.boolean(),
  /** Who merged it, where that was not the Guard. */
  by: z.string().optional(),
  /** The tree that was judged, where the host's merge gave another. */
  insteadOf: z.string().optional(),
  /** A late push brought it to the target a second time, after someone had taken it off. */
  isRepeated: z.boolean().optional(),
});

export type CardState = z.infer<typeof stateSchema>;
export type SeenHead = z.infer<typeof seenHeadSchema>;
export type Landing = z.infer<typeof landingSchema>;

/** One agent branch, backed by its pull request once it has one. */
export interface Card extends Observation, Requests, Judgement, Reservations, Progress {
  id: string;
  repositoryId: string;
  /** A card lands once. Commits that its pull request gains afterwards make a card of the next generation. */
  generation: number;
  /** It follows from the five parts. */
  state: CardState;
}

/** The pull request or branch, as the host last showed it. */
export interface Observation extends CardName {
  target: string;
  title: string;
  description: string;
  author: string | null;
  fork: boolean;
  hasPriority: boolean;
  head: string;
  /** Oldest first; the last is `head`. */
  heads: SeenHead[];
  readAt: HostTime;
  closedAt: HostTime | null;
}

/** What people and agents have asked of the Guard, and its answer. */
export interface Requests {
  request: Request | null;
  /** `isEarly` when it found no request: the one that it meant may still be on its way. */
  lastCancel: (Moment & { isEarly: boolean }) | null;
  /** Set while the ready label no longer stands for a request and has yet to be removed. */
  labelSpentAt: HostTime | null;
  /** Set from a cancel under `auto_land` until the hold label is on. */
  isHoldOwed: boolean;
  /** Set once `auto_land` no longer speaks for it, as after a stranger's push. Someone then has to ask. */
  needsAsking: boolean;
  /** How often it was asked to try again. The runs of CI before that no longer count against it. */
  retries: number;
  update: BranchUpdate;
  notice: Notice | null;
}

/** What the analysis found, and which findings people have accepted. */
export interface Judgement {
  /** As the analysis gave it; `verdictOn` adds the overlaps and the acceptances. */
  verdict: Verdict | null;
  /** The key of the question that `verdict` answers. */
  verdictKey: string | null;
  acceptances: Acceptance[];
  /** Where work began. It never changes. */
  branchPoint: string | null;
  /** What git last found for the head and the target. */
  mergeBase: string | null;
}

/** What the card declares, and what other work means for it. */
export interface Reservations {
  declarations: Declarations;
  overlapping: OverlappingWork;
  order: Order;
}

/** How far the card has come on its way to the target, and what stops it. */
export interface Progress {
  obstacles: Obstacle[];
  /** The cards whose commits it holds and that cannot land yet. */
  parents: CardName[];
  refusal: Refusal | null;
  redTarget: RedTarget | null;
  /** The last error that kept the Guard from judging or pushing it. */
  fault: string | null;
  /** The stage of the open attempt that carries it. */
  stage: Stage | null;
  landing: Landing | null;
  /** Whether all that follows a landing is done: the pull request, those stacked on it, the branch. */
  isFinished: boolean;
}

export function newCard(key: Pick<Card, "id" | "repositoryId" | "generation">, facts: Facts): Card {
  const { subject, pull, branch, target, title, description, fork, head, readAt } = facts;
  return {
    ...key,
    state: "working",
    ...{ subject, pull, branch, target, title, description, fork, head, readAt, closedAt: null, hasPriority: false },
    ...{ author: facts.author?.login ?? null, heads: [{ commit: head, at: readAt }] },
    ...{ request: null, lastCancel: null, labelSpentAt: null, isHoldOwed: false, needsAsking: false },
    ...{ retries: 0, update: NO_UPDATE, notice: null },
    ...{ verdict: null, verdictKey: null, acceptances: [], branchPoint: null, mergeBase: null },
    ...{ declarations: withDescription(NO_DECLARATIONS, description), overlapping: NO_OVERLAPS, order: NO_ORDER },
    ...{ obstacles: [], parents: [], refusal: null, redTarget: null, fault: null },
    ...{ stage: null, landing: null, isFinished: false },
  };
}

export function nameOf({ subject, pull, branch }: CardName): CardName {
  return { subject, pull, branch };
}

export function verdictOn({ verdict, overlapping, acceptances }: Card): Verdict | null {
  return (
    verdict && withAcceptances({ ...verdict, findings: [...verdict.findings, ...overlapping.findings] }, acceptances)
  );
}

/** All beside its head that a card lands under. An attempt that was built under other terms is withdrawn. */
export function landingTermsOf({ declarations, request }: Card): string {
  return [termsOf(declarations), request?.test].filter(Boolean).join(" ");
}

export function declarationOf(card: Card): Declaration {
  return inForce(card.declarations);
}

/** The subject of a card that has no pull request. */
export function branchSubject(branch: string): string {
  return `branch/${branch}`;
}

/** Oldest first, also from before the pull request was opened. */
export function branchHeadsOf({ heads }: Card): string[] {
  return heads.flatMap(({ earlier = [], commit }) => [...earlier, commit]).slice(-MOST_HEADS);
}

export function headSeenAt(card: Card): HostTime {
  return card.heads.at(-1)?.at ?? card.readAt;
}

export function isLive(card: Card): boolean {
  return card.landing === null && card.closedAt === null;
}

/** Whether a new head or a retry has cleared its verdict, so that a remembered one must not stand in. */
export function awaitsFreshVerdict(card: Card): boolean {
  return card.verdict === null && card.branchPoint !== null;
}

/** Whether a standing request covers exactly this head and target, and no obstacle or refusal is in its way. */
export function mayLand(card: Card, head: string, target: string): boolean {
  const isCovered = card.request?.head === head && card.request.target === target;
  return (
    isLive(card) &&
    isCovered &&
    card.head === head &&
    card.target === target &&
    card.obstacles.length === 0 &&
    card.refusal === null
  );
}

/** Whether the next attempt should try it. */
export function isReady(card: Card): boolean {
  return card.state === "queued" && mayLand(card, card.head, card.target);
}

/** Priority first, then the oldest request. */
export function byTurn(a: Card, b: Card): number {
  return Number(b.hasPriority) - Number(a.hasPriority) || (a.request?.at ?? 0) - (b.request?.at ?? 0);
}

/** The card whose branch is this one's base on the host. */
export function stackParentOf({ obstacles }: Progress): CardName | undefined {
  return obstacles.find((obstacle) => obstacle.kind === "stacked")?.parent;
}

export function hasObstacle({ obstacles }: Progress, kind: Obstacle["kind"]): boolean {
  return obstacles.some((obstacle) => obstacle.kind === kind);
}

/** Whether the Guard's update of its branch is all that it lacks on the host. */
export function awaitsUpdate({ obstacles }: Progress): boolean {
  return obstacles[0]?.kind === "update";
}
