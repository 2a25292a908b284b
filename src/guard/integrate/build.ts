// Carries out a `build` step: merges the cards one onto the other, and stores the chain as an attempt.
import { logCommits } from "../../git/history.js";
import { cannotLandTogether } from "../../messages/waits.js";
import { cardIdsOf, endOf, type Link } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import { CODE_OWNERS_PATHS } from "../../model/code-owners.js";
import { methodOf } from "../../model/landing-method.js";
import type { Step } from "../../model/plan.js";
import { verdictPartOf } from "../../model/settings.js";
import { SETTINGS_PATHS } from "../../model/settings-file.js";
import { createAttempt } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import type { TargetSnapshot } from "../observe/target-snapshot.js";
import { mergeCard } from "./merge-card.js";
import type { Turn } from "./turn.js";

type BuildStep = Extract<Step, { kind: "build" }>;

/** Answers with the attempt's id, unless no card was clear. */
export async function build(turn: Turn, snapshot: TargetSnapshot, step: BuildStep): Promise<string | undefined> {
  const { target, tip, settings } = snapshot;
  const chain = await upToNewRules(turn, snapshot, await mergeGroups(turn, snapshot, step));
  if (chain.length === 0) return undefined;
  const attempt = {
    ...{ target, tip, links: chain.flat(), isIndivisible: chain.length === 1 },
    ...{ method: methodOf(settings), judgedUnder: verdictPartOf(settings) },
  };
  return turn.lease.write(async (tx) => {
    await changeCards(tx, await getCards(tx, cardIdsOf(attempt)), () => [{ kind: "staged", stage: "built" }]);
    return createAttempt(tx, turn.context.repository.id, attempt);
  });
}

/** A card that is blocked there is passed over, and so is each card that holds its commits. */
async function mergeGroups(
  turn: Turn,
  snapshot: TargetSnapshot,
  { groups, limit, budgetMs }: BuildStep,
): Promise<Link[][]> {
  const deadline = performance.now() + budgetMs;
  const chain: Link[][] = [];
  const merged = new Set<string>();
  for (const group of groups) {
    if (merged.size > 0 && (merged.size >= limit || performance.now() > deadline)) break;
    const isAhead = (subject: string) => merged.has(subject) || group.some((card) => card.subject === subject);
    const mayFollow = group.every((card) => card.parents.every((parent) => isAhead(parent.subject)));
    const links = mayFollow ? await mergeGroup(turn, snapshot, group, chain.flat()) : [];
    if (links.length > 0) chain.push(links);
    for (const card of group) {
      if (links.length > 0) merged.add(card.subject);
      else
        await turn.change(card, {
          kind: "held-back",
          parents: card.parents.filter(({ subject }) => !merged.has(subject)),
        });
    }
  }
  return chain;
}

/** All of the group's links, or none. */
async function mergeGroup(turn: Turn, snapshot: TargetSnapshot, group: Card[], ahead: Link[]): Promise<Link[]> {
  const links: Link[] = [];
  for (const card of group) {
    const link = await mergeCard(turn, snapshot, card, [...ahead, ...links]).catch((error: unknown) =>
      turn.setAside(card, error),
    );
    if (!link && links.length > 0 && ahead.length === 0 && !turn.skipped.has(card.id)) {
      // Every later attempt would merge it onto the same cards, so this verdict is final.
      await turn.change(card, { kind: "faulted", error: cannotLandTogether(group.filter((other) => other !== card)) });
    }
    if (!link) return [];
    links.push(link);
  }
  return links;
}

/** A chain ends with the first group that changes the rules: the cards behind it were found ready under the old ones. */
async function upToNewRules({ context }: Turn, { tip }: TargetSnapshot, chain: Link[][]): Promise<Link[][]> {
  if (chain.length < 2) return chain;
  const line = ["--first-parent", `${tip}..${endOf({ tip, links: chain.flat() })}`];
  const first = (await logCommits(context.clone.dir, [...line, "--", ...SETTINGS_PATHS, ...CODE_OWNERS_PATHS])).at(-1);
  const last = chain.findIndex((links) => links.some(({ commit }) => commit === first?.commit));
  return first ? chain.slice(0, last + 1) : chain;
}
