// Carries out a `build` step: merges the cards one onto the other, and stores the chain as an attempt.
import { logCommits } from "../../git/history.js";
import { cannotLandTogether } from "../../messages/waits.js";
import { cardIdsOf, endOf, type Link } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import { CODE_OWNERS_PATHS } from "../../model/code-owners.js";
import { methodOf } from "../../model/landing-method.js";
import type { BuildStep } from "../../model/plan/queue.js";
import { verdictPartOf } from "../../model/settings.js";
import { SETTINGS_PATHS } from "../../model/settings-file.js";
import { createAttempt } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import type { TargetSnapshot } from "../observe/target-snapshot.js";
import { fetchCommits } from "../observe/targets.js";
import { mergeCard } from "./merge-card.js";
import type { Turn } from "./turn.js";

export async function build(
  turn: Turn,
  snapshot: TargetSnapshot,
  step: BuildStep | { kind: "test-target" },
): Promise<void> {
  const { target, tip, settings } = snapshot;
  const ahead = (step.kind === "build" && step.onto?.links) || [];
  const added = step.kind === "build" ? await mergeGroups(turn, snapshot, step) : [];
  if (step.kind === "build" && added.length === 0) return;
  const attempt = {
    ...{ target, tip, links: [...ahead, ...added.flat()], isIndivisible: ahead.length === 0 && added.length <= 1 },
    ...{ method: methodOf(settings), judgedUnder: verdictPartOf(settings) },
  };
  turn.built = await turn.lease.write(async (tx) => {
    const cards = (await getCards(tx, cardIdsOf(attempt))).filter(({ stage }) => stage === null);
    await changeCards(tx, cards, () => [{ kind: "staged", stage: "built" }]);
    return createAttempt(tx, turn.context.repository.id, attempt);
  });
}

/** A card that is blocked there is passed over, and so is each card that holds its commits. */
async function mergeGroups(turn: Turn, snapshot: TargetSnapshot, step: BuildStep): Promise<Link[][]> {
  const { onto, groups, limit, budgetMs } = step;
  const ahead = onto?.links ?? [];
  // Another worker may have built them.
  if (onto) await fetchCommits(turn.context, [endOf(onto)]);
  if (await firstRuleChange(turn, snapshot.tip, ahead)) {
    for (const { id } of groups.flat()) turn.passedOver.add(id);
    return [];
  }

  const deadline = performance.now() + budgetMs;
  const chain: Link[][] = [];
  const merged = new Set(onto?.cards.map(({ subject }) => subject));
  for (const group of groups) {
    if (chain.length > 0 && (chain.flat().length >= limit || performance.now() > deadline)) break;
    const isAhead = (subject: string) => merged.has(subject) || group.some((card) => card.subject === subject);
    const mayFollow = group.every((card) => card.parents.every((parent) => isAhead(parent.subject)));
    const links = mayFollow ? await mergeGroup(turn, snapshot, group, [...ahead, ...chain.flat()]) : [];
    if (links.length > 0) chain.push(links);
    // A busy train never comes back to the bare tip, where alone a verdict can block the card.
    else if (onto && group.every(({ parents }) => parents.length === 0)) await mergeGroup(turn, snapshot, group, []);
    for (const card of group) {
      if (links.length > 0) merged.add(card.subject);
      else await passOver(turn, card, merged);
    }
  }
  const last = chain.length > 1 && (await firstRuleChange(turn, snapshot.tip, [...ahead, ...chain.flat()]));
  return last ? chain.slice(0, chain.findIndex((links) => links.some(({ commit }) => commit === last)) + 1) : chain;
}

function passOver(turn: Turn, card: Card, merged: Set<string>): Promise<void> {
  turn.passedOver.add(card.id);
  return turn.change(card, { kind: "held-back", parents: card.parents.filter(({ subject }) => !merged.has(subject)) });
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

/** A chain ends with the first commit that changes the rules: the cards behind it were found ready under the old ones. */
async function firstRuleChange({ context }: Turn, tip: string, links: Link[]): Promise<string | undefined> {
  if (links.length === 0) return undefined;
  const line = ["--first-parent", `${tip}..${endOf({ tip, links })}`];
  return (await logCommits(context.clone.dir, [...line, "--", ...SETTINGS_PATHS, ...CODE_OWNERS_PATHS])).at(-1)?.commit;
}
