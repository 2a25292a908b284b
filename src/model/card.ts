import type { Stage } from "./attempt.js";
import { type BranchUpdate, NO_UPDATE } from "./branch-update.js";
import type { Moment, Request } from "./command.js";
import type { Declaration } from "./declarations/declaration.js";
import { type Declarations, inForce, NO_DECLARATIONS, withDescription } from "./declarations/on-card.js";
import type { Facts, HostTime } from "./facts.js";
import type { CardName, Notice } from "./notice.js";
import { isBlocking, type Obstacle } from "./readiness.js";
import type { Refusal } from "./refusal.js";
import {
  type Company,
  NO_COMPANY,
  NO_ORDER,
  type Order,
  type OrderWait,
  type Predecessor,
  type Relier,
} from "./reservations.js";
import { type Acceptance, blocks, type Verdict, withAcceptances } from "./verdict.js";

export type CardState = "working" | "queued" | "integrating" | "done" | "blocked" | "closed";

export const MOST_HEADS = 200;

export interface SeenHead {
  commit: string;
  at: HostTime;
  /** On a card's first head: those of the branch's earlier card, oldest first. They only show how it was rebased. */
  earlier?: string[];
}

export interface Landing {
  /** The commit that a fetch showed on the target. */
  commit: string;
  head: string;
  target: string;
  /** Whether the changes arrived without the head itself. */
  squashed: boolean;
  byGuard: boolean;
  /** The tree that was judged, where the host's merge gave another. */
  insteadOf?: string;
  /** A late push brought it to the target a second time, after someone had taken it off. */
  isRepeated?: boolean;
}

/** One agent branch, backed by its pull request once it has one. */
export interface Card extends CardName {
  id: string;
  repositoryId: string;
  /** A card lands once. Commits that its pull request gains afterwards make a card of the next generation. */
  generation: number;
  state: CardState;

  target: string;
  title: string;
  description: string;
  author: string | null;
  fork: boolean;
  head: string;
  /** Oldest first; the last is `head`. */
  heads: SeenHead[];
  readAt: HostTime;
  closedAt: HostTime | null;

  /** Where work began. It never changes. */
  branchPoint: string | null;
  /** What git last found for the head and the target. */
  mergeBase: string | null;
  /** As analysis gave it; `verdictOn` adds the reservations and the acceptances. */
  verdict: Verdict | null;
  /** The key of the question that `verdict` answers. */
  verdictKey: string | null;
  acceptances: Acceptance[];

  declarations: Declarations;
  company: Company;
  order: Order;

  request: Request | null;
  /** `isEarly` when it found no request: the one that it meant may still be on its way. */
  lastCancel: (Moment & { isEarly: boolean }) | null;
  /** Set while the ready label no longer stands for a request and has yet to be removed. */
  labelSpentAt: HostTime | null;
  /** Set from a cancel under `auto_land` until the hold label is on. */
  isHoldOwed: boolean;
  /** Set once something has happened that only a person's or an agent's own request can answer for. */
  needsAsking: boolean;
  hasPriority: boolean;
  obstacle: Obstacle | null;
  /** The cards whose commits it holds and that cannot land yet. */
  parents: CardName[];
  refusal: Refusal | null;
  /** The last error that kept the Guard from judging or pushing it. */
  fault: string | null;
  notice: Notice | null;
  update: BranchUpdate;

  /** The stage of the open attempt that carries it. */
  stage: Stage | null;
  landing: Landing | null;
  /** Whether all that follows a landing is done: the pull request, those stacked on it, the branch. */
  isFinished: boolean;
}

export type Wait =
  | Obstacle
  | OrderWait
  | { kind: "request" | "turn" | "testing" }
  | { kind: "parents"; parents: CardName[] }
  | { kind: "fault"; error: string };

export function newCard(key: Pick<Card, "id" | "repositoryId" | "generation">, facts: Facts): Card {
  const { subject, pull, branch, target, title, description, fork, head, readAt } = facts;
  return {
    ...key,
    ...{ subject, pull, branch, target, title, description, fork, head, readAt },
    state: "working",
    author: facts.author?.login ?? null,
    heads: [{ commit: head, at: readAt }],
    closedAt: null,
    branchPoint: null,
    mergeBase: null,
    verdict: null,
    verdictKey: null,
    acceptances: [],
    declarations: withDescription(NO_DECLARATIONS, description),
    company: NO_COMPANY,
    order: NO_ORDER,
    request: null,
    lastCancel: null,
    labelSpentAt: null,
    isHoldOwed: false,
    needsAsking: false,
    hasPriority: false,
    obstacle: null,
    parents: [],
    refusal: null,
    fault: null,
    notice: null,
    update: NO_UPDATE,
    stage: null,
    landing: null,
    isFinished: false,
  };
}

export function nameOf({ subject, pull, branch }: CardName): CardName {
  return { subject, pull, branch };
}

export function verdictOn({ verdict, company, acceptances }: Card): Verdict | null {
  return verdict && withAcceptances({ ...verdict, findings: [...verdict.findings, ...company.findings] }, acceptances);
}

export function declarationOf(card: Card): Declaration {
  return inForce(card.declarations);
}

/** The subject of a card that has no pull request. */
export function branchSubject(branch: string): string {
  return `branch/${branch}`;
}

export function unreadyReliers({ company, acceptances }: Card): Relier[] {
  return company.reliers.filter(
    ({ isReady, finding }) => !isReady && !acceptances.some((accepted) => accepted.finding === finding),
  );
}

/** This holds before its first verdict too, when its state cannot show it yet. */
export function isBlockedByCompany({ company, acceptances }: Card): boolean {
  return company.findings.some((found) => blocks(found) && !acceptances.some(({ finding }) => finding === found.id));
}

/** What other work holds it back. A predecessor of which nothing is known yet has not landed. */
export function orderWaitOf(card: Card): OrderWait | undefined {
  const { order } = card;
  const predecessors = declarationOf(card)
    .after.map(
      (pull): Predecessor => order.predecessors.find((known) => known.pull === pull) ?? { pull, standing: "open" },
    )
    .filter(({ standing }) => standing !== "landed");
  if (predecessors.length > 0)
    return order.cycle.length > 0 ? { kind: "cycle", pulls: order.cycle } : { kind: "after", predecessors };
  const reliers = order.isOutOfPatience ? [] : unreadyReliers(card);
  return reliers.length > 0 ? { kind: "reliers", reliers } : undefined;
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

/** Whether a standing request covers exactly this head and target, and no fact is in its way. */
export function mayLand(card: Card, head: string, target: string): boolean {
  const isCovered = card.request?.head === head && card.request.target === target;
  return isLive(card) && isCovered && card.head === head && card.target === target && card.obstacle === null;
}

/** Whether the next attempt should try it. */
export function isReady(card: Card): boolean {
  return card.state === "queued" && mayLand(card, card.head, card.target);
}

/** Priority first, then the oldest request. */
export function byTurn(a: Card, b: Card): number {
  return Number(b.hasPriority) - Number(a.hasPriority) || (a.request?.at ?? 0) - (b.request?.at ?? 0);
}

/** The branch that its host has it aim at. */
export function baseOf({ obstacle, target }: Card): string {
  return obstacle?.kind === "stacked" ? obstacle.parent.branch : target;
}

/** What a live card waits for, where no finding or refusal blocks it. */
export function waitOf(card: Card): Wait {
  const order = orderWaitOf(card);
  if (order?.kind === "cycle" && !isBlocking(card.obstacle)) return order;
  const isUpdateLater = card.obstacle?.kind === "update" && card.parents.length > 0;
  if (card.obstacle && !isUpdateLater) return card.obstacle;
  if (order && (card.request || order.kind === "after")) return order;
  if (!card.request) return { kind: "request" };
  if (card.fault !== null) return { kind: "fault", error: card.fault };
  if (card.stage === "testing") return { kind: "testing" };
  return card.parents.length > 0 ? { kind: "parents", parents: card.parents } : { kind: "turn" };
}
