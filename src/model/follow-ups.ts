// The one place that says which jobs a change wakes.
import { awaitsUpdate, type Card, isLive, isReady } from "./card.js";
import { LIFE_MS } from "./declarations/declaration.js";
import type { Job } from "./job.js";
import { PATIENCE_MS } from "./reservations.js";
import type { CardChange } from "./transition.js";
import { isAboutToBeJudged, isLeftToItsAttempt } from "./waits.js";

/** Something that has just been stored, or news from the host that needs no storing. */
export type Change =
  | { kind: "card"; before: Card; after: Card; kinds: CardChange["kind"][] }
  /** A card was read from its host. With `againInMs`, time alone will change what was found. */
  | { kind: "refreshed"; card: Card; wasHinted: boolean; againInMs?: number }
  /** The App has gained, lost or renamed repositories. */
  | { kind: "repositories" }
  | ({ repositoryId: string } & RepositoryChange);

type RepositoryChange =
  | { kind: "hint"; subject: string }
  /** Work that the card is declared to land after has changed. */
  | { kind: "predecessor"; subject: string }
  /** The host's own merge queue awaits a verdict on this branch of its. */
  | { kind: "queue-group"; subject: string }
  | { kind: "declaration" | "page-settings" | "attempt-settled" | "test-result" | "packages-fetched" }
  /** A push is followed by a fetch, and that by a survey of the live cards. */
  | { kind: "target-pushed" | "target-fetched" }
  | { kind: "target-surveyed"; cards: Card[] }
  | { kind: "repository-listed" }
  /** The sweep has found these subjects still waiting for a refresh or a report. */
  | { kind: "backlog"; hinted: string[]; unreported: string[] };

export interface Wake {
  job: Job;
  delayMs?: number;
}

type RepositoryJob = Exclude<Extract<Job, { repositoryId: string }>, { subject: string }>["kind"];
type CardJob = Extract<Job, { subject: string }>["kind"];

export function followUps(change: Change, now: number): Wake[] {
  if (change.kind === "card") return afterCardChange(change.before, change.after, change.kinds, now);
  if (change.kind === "refreshed") return afterRefresh(change.card, change.wasHinted, change.againInMs);
  if (change.kind === "repositories") return [{ job: { kind: "sweep" } }];

  const { repositoryId } = change;
  const forEach = (kind: CardJob, subjects: string[]): Wake[] =>
    subjects.map((subject) => forCard(kind, { repositoryId, subject }));
  switch (change.kind) {
    case "hint":
      return [forCard("refresh", change)];
    case "predecessor":
      return [forCard("preview", change)];
    case "queue-group":
      return [forCard("answer-queue", change)];
    case "declaration":
      return [forRepository("tidy", change, LIFE_MS)];
    case "page-settings":
    case "repository-listed":
      return [forRepository("catch-up", change)];
    case "attempt-settled":
      return [forRepository("finish", change)];
    case "test-result":
    case "packages-fetched":
      return [forRepository("integrate", change)];
    case "target-pushed":
      return [forRepository("fetch", change)];
    case "target-fetched":
      return [forRepository("survey", change)];
    case "target-surveyed":
      return change.cards.flatMap(afterTargetMoved);
    case "backlog":
      return [
        ...forEach("refresh", change.hinted),
        ...forEach("report", change.unreported),
        forRepository("integrate", change),
        forRepository("finish", change),
      ];
  }
}

function afterCardChange(before: Card, card: Card, kinds: CardChange["kind"][], now: number): Wake[] {
  const has = (...wanted: CardChange["kind"][]): boolean => kinds.some((kind) => wanted.includes(kind));
  // These stages last a moment, and the attempt's end has the card reported.
  if (has("staged") && card.stage !== "testing") return [];
  // A turn goes on with the cards that it releases, and one that fails must not wake the next at once.
  const mayLandNow = isReady(card) && !has("released") && (!isReady(before) || has("compared", "ordered"));
  const { waitingSince, isOutOfPatience } = card.order;
  return only(
    (mayLandNow || has("declared")) && forRepository("integrate", card),
    isLive(card) && has("declared", "held-back", "staged", "released") && forCard("preview", card),
    has("ordered") &&
      waitingSince !== null &&
      !isOutOfPatience &&
      forCard("preview", card, waitingSince + PATIENCE_MS - now),
    before.obstacles[0]?.kind !== card.obstacles[0]?.kind && concernsUpdates(card) && forRepository("update", card),
    !isLive(card) && has("landed", "released") && forRepository("tidy", card),
    has("landed") && forRepository("finish", card),
    forCard("report", card),
  );
}

/** A refresh also makes up for lost jobs, so these go by the card's state and not by what has changed. */
function afterRefresh(card: Card, wasHinted: boolean, againInMs: number | undefined): Wake[] {
  // A card that closes may have been the parent that another was waiting for.
  const concernsQueue = isReady(card) || card.state === "closed";
  // The jobs that land and update refresh their own cards. Only a hint wakes them, or they would wake themselves.
  return only(
    (concernsQueue || (wasHinted && card.stage === "testing")) && forRepository("integrate", card),
    wasHinted && concernsUpdates(card) && forRepository("update", card),
    isLive(card) ? !isLeftToItsAttempt(card) && forCard("preview", card) : forRepository("tidy", card),
    card.landing !== null && !card.isFinished && forRepository("finish", card),
    againInMs !== undefined && forCard("refresh", card, againInMs),
    forCard("report", card),
  );
}

function afterTargetMoved(card: Card): Wake[] {
  return only(
    // The chain that CI is testing may no longer fit on the target, and a red target may have been mended.
    (card.stage === "testing" || card.redTarget !== null) && forRepository("integrate", card),
    (card.update.isAsked || awaitsUpdate(card)) && forRepository("update", card),
    // Or a long queue would be previewed once for each push that shortens it.
    !isAboutToBeJudged(card) && forCard("preview", card),
  );
}

/** A card that has been updated may be keeping the next one's update waiting. */
function concernsUpdates(card: Card): boolean {
  return card.update.isAsked || awaitsUpdate(card) || card.update.commits.length > 0;
}

function forRepository(kind: RepositoryJob, { repositoryId }: { repositoryId: string }, delayMs?: number): Wake {
  return { job: { kind, repositoryId }, delayMs };
}

function forCard(
  kind: CardJob,
  { repositoryId, subject }: Pick<Card, "repositoryId" | "subject">,
  delayMs?: number,
): Wake {
  return { job: { kind, repositoryId, subject }, delayMs };
}

function only(...wakes: (Wake | false)[]): Wake[] {
  return wakes.filter((wake) => wake !== false);
}
