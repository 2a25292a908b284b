// Whose commits each card holds, and what has become of those cards.

import { type CommitGraph, commitsNotOn } from "../../git/history.js";
import { type Card, type Landing, nameOf } from "../../model/card.js";
import type { PullSnapshot } from "../../model/facts.js";
import { type Branch, commitsUnder, parentsBySubject } from "../../model/lineage.js";
import type { CardName } from "../../model/notice.js";
import type { Queue, WaitingCard } from "../../model/plan/queue.js";
import { triedCards } from "../../store/attempts.js";
import { cardsClosedSince, latestCard, liveCards } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { hintCard } from "../observe/hints.js";
import { landingElsewhere, ownLanding } from "../observe/landed-elsewhere.js";
import type { TargetSnapshot } from "../observe/target-snapshot.js";
import { fetchCommits, MissingCommit } from "../observe/targets.js";
import type { Turn } from "./turn.js";

type NamedBranch = Branch & CardName;

interface Lineage {
  branches: NamedBranch[];
  /** The heads that the remote does not serve. */
  missing: string[];
  graph: CommitGraph;
  parents: Map<string, string[]>;
}

/** Each card comes with the `parents` whose commits it holds: it may land only with them or after them. */
export async function readWaiting(
  turn: Turn,
  snapshot: TargetSnapshot,
  ready: Card[],
  open: PullSnapshot[],
): Promise<Pick<Queue, "waiting" | "parents">> {
  const { context } = turn;
  const { branches, missing, graph, parents } = await lineageOf(context, snapshot, open, ready);
  const earliest = Math.min(...ready.map((card) => card.request?.at ?? 0));
  const closed = await cardsClosedSince(context.store.db, context.repository.id, earliest);
  const tried = await triedCards(context.store.db, context.repository.id);

  const waiting: WaitingCard[] = [];
  for (const card of ready) {
    if (missing.includes(card.head)) {
      await turn.setAside(card, new MissingCommit(card.head));
      continue;
    }
    const lostParent =
      (await awaitedInVain(turn, card, branches)) ?? closed.find((other) => wasParentWhenAsked(other, card, graph));
    const readLanding = graph.has(card.head) ? tried.has(card.id) && ownLanding : landingElsewhere;
    const landing = readLanding ? await readLanding(context, card, snapshot.tip) : undefined;
    waiting.push({ card: { ...card, parents: namesOf(branches, parents.get(card.subject)) }, landing, lostParent });
  }
  return { waiting, parents };
}

/** The open cards whose commits this one holds. */
export async function parentsOf(context: RepositoryContext, snapshot: TargetSnapshot, card: Card): Promise<CardName[]> {
  const { branches, parents } = await lineageOf(context, snapshot, [], [card]);
  return namesOf(branches, parents.get(card.subject));
}

async function lineageOf(
  context: RepositoryContext,
  snapshot: TargetSnapshot,
  open: PullSnapshot[],
  ready: Card[],
): Promise<Lineage> {
  const branches = branchesOn(snapshot.target, await liveCards(context.store.db, context.repository.id), open, ready);
  const heads = branches.map((branch) => branch.head);
  const missing = await fetchCommits(context, heads);
  const graph = await commitsNotOn(context.clone.dir, snapshot.tip, heads, snapshot.squashedHeads);
  return { branches, missing, graph, parents: parentsBySubject(graph, branches) };
}

function namesOf(branches: NamedBranch[], subjects: string[] = []): CardName[] {
  return branches.filter(({ subject }) => subjects.includes(subject)).map(nameOf);
}

export async function recordLanding(turn: Turn, card: Card, landing: Landing): Promise<void> {
  const isSameHead = landing.head === card.head;
  await turn.change(card, { kind: "landed", landing, verdict: isSameHead ? card.verdict : null });
  if (!isSameHead) await hintCard(turn.context.store, card);
}

/** Every open branch that aims at the target, oldest first. A ready card counts with the head that is about to land. */
function branchesOn(target: string, live: Card[], open: PullSnapshot[], ready: Card[]): NamedBranch[] {
  // A branch that is only observed is nobody's parent: it may never be offered.
  const offered = live.filter(({ pull }) => pull !== null);
  const latest = new Map<string, PullSnapshot | Card>(
    [...offered, ...open, ...ready].map((work) => [work.subject, work]),
  );
  const seenHeads = new Map(live.map((card) => [card.subject, card.heads]));
  const moves = new Map(open.map((work) => [work.subject, work.moves]));
  return [...latest.values()]
    .filter((work) => work.target === target)
    .sort((a, b) => (a.pull ?? Number.MAX_SAFE_INTEGER) - (b.pull ?? Number.MAX_SAFE_INTEGER))
    .map((work) => ({
      ...nameOf(work),
      head: work.head,
      seen: seenHeads.get(work.subject) ?? [],
      moves: moves.get(work.subject),
    }));
}

/** A parent that the card was waiting for, and that has left the target without landing. */
async function awaitedInVain({ context }: Turn, card: Card, branches: Branch[]): Promise<CardName | undefined> {
  for (const parent of card.parents.filter(({ subject }) => !branches.some((branch) => branch.subject === subject))) {
    const latest = await latestCard(context.store.db, { repositoryId: card.repositoryId, subject: parent.subject });
    if (latest?.landing?.target !== card.target) return parent;
  }
  return undefined;
}

/** Whether a card that has been closed was still open, and this card's parent, when this one was asked to land. */
function wasParentWhenAsked(closed: Card, card: Card, graph: CommitGraph): boolean {
  if (closed.pull === null || (closed.closedAt ?? 0) <= (card.request?.at ?? 0)) return false;
  const held = commitsUnder(graph, card.head);
  const isOwn = (commit: string) => card.heads.some((head) => head.commit === commit);
  return closed.heads.some(({ commit }) => held.has(commit) && !isOwn(commit));
}

/** The request was to follow the parent. Bringing the parent's commits in without it takes a new one. */
export async function withdraw(turn: Turn, card: Card, parent: CardName): Promise<void> {
  const lapsed = { kind: "lapsed", lapse: { kind: "parent-left", parent: nameOf(parent) } } as const;
  const spent = { kind: "label-spent", at: card.readAt } as const;
  await turn.change(card, lapsed, ...(card.request?.via === "label" ? [spent] : []));
}
