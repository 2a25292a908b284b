// What is counted for the insights, at the moment that it happens.
import { z } from "zod";
import type { Attempt } from "../attempt.js";
import { type Card, verdictOn } from "../card.js";
import { isBlocking } from "../obstacles.js";
import { blocks } from "../verdict.js";

export const measureSchema = z.object({
  /** A card that lands under `test_merge` is a `train-landing` as well as a `landing`. */
  kind: z.enum(["landing", "train-landing", "block", "settled", "collision", "run", "flake"]),
  /** The rule of a block, the file of a conflict, or the check that flaked. */
  name: z.string().nullish(),
  cardId: z.string().nullish(),
  /** From the request to the landing, where the Guard made that. */
  seconds: z.number().nullish(),
});

export type Measure = z.infer<typeof measureSchema>;

/** All that one change of a card adds. */
export function measuresOf(before: Card, after: Card, now: number): Measure[] {
  const named = (kind: Measure["kind"], names: string[]): Measure[] => names.map((name) => ({ kind, name }));
  const gained = (namesOf: (card: Card) => string[]): string[] => {
    const earlier = new Set(namesOf(before));
    return [...new Set(namesOf(after))].filter((name) => !earlier.has(name));
  };
  return [
    ...(after.landing && !before.landing ? [landingOf(after, now)] : []),
    ...named("block", gained(blockersOf)),
    ...named("collision", gained(contestedFilesOf)),
    ...named("settled", filesSettledBy(before, after)),
  ].map((measure) => ({ ...measure, cardId: after.id }));
}

/** What an attempt adds as it ends. `cards` are those that had not landed before, as they are afterwards. */
export function trainMeasuresOf({ method, testedSince }: Attempt, cards: Card[]): Measure[] {
  const landed = cards.filter(({ landing }) => method.test_merge && landing);
  const landings = landed.map(({ id }): Measure => ({ kind: "train-landing", cardId: id }));
  return testedSince === null ? landings : [{ kind: "run" }, ...landings];
}

function landingOf({ landing, request }: Card, now: number): Measure {
  // The request is dated by the host's clock, which may be a little ahead of ours.
  const seconds = landing?.byGuard && request ? Math.max(0, Math.round((now - request.at) / 1000)) : null;
  return { kind: "landing", seconds };
}

function blockersOf(card: Card): string[] {
  if (card.state !== "blocked") return [];
  const rules = verdictOn(card)?.findings.flatMap((finding) => (blocks(finding) ? finding.rule : [])) ?? [];
  const obstacles = card.obstacles.flatMap((obstacle) => (isBlocking(obstacle) ? obstacle.kind : []));
  return [...rules, ...obstacles, ...(card.refusal ? [card.refusal.kind] : [])];
}

/** Where it conflicts with other work, open or landed. To have edited the same file is not enough. */
function contestedFilesOf(card: Card): string[] {
  const { findings = [], resolved = [] } = verdictOn(card) ?? {};
  const conflicts = [...findings, ...card.overlapping.findings].filter(
    ({ id, rule, causes }) => rule === "text-conflict" || causes.length > 0 || card.overlapping.collisions.includes(id),
  );
  return [...conflicts, ...resolved].flatMap(({ path }) => path ?? []);
}

/** Every preview settles them again, so they count only in a merge that is pushed: a landing, or a branch's update. */
function filesSettledBy(before: Card, after: Card): string[] {
  const hasLanded = after.landing?.byGuard && !before.landing;
  const isUpdated = after.update.commits.at(-1) !== before.update.commits.at(-1);
  return hasLanded || isUpdated ? (after.verdict?.resolved.map(({ path }) => path) ?? []) : [];
}
