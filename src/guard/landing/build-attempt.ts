import { questionKey } from "../../analysis/analyst.js";
import { createCommit } from "../../git/merge.js";
import { landingMessage } from "../../messages/landing-commit.js";
import { cannotLandTogether } from "../../messages/waits.js";
import { type Attempt, endOf, type Link } from "../../model/attempt.js";
import { awaitsFreshVerdict, type Card } from "../../model/card.js";
import { termsOf } from "../../model/declarations/on-card.js";
import { targetsOf } from "../../model/settings.js";
import { withAcceptances } from "../../model/verdict.js";
import { createAttempt } from "../../store/attempts.js";
import { changeCard } from "../../store/cards.js";
import { type Footing, footingOf, questionAbout } from "../footing.js";
import { fetchTip } from "../targets.js";
import { lineUp } from "./line-up.js";
import { nextInLine } from "./precedence.js";
import type { Turn } from "./turn.js";

/** The longer a chain takes to build, the likelier it is that the target moves meanwhile. */
const BUILD_BUDGET_MS = 10_000;

/** Builds and stores a chain for the target whose request has waited longest. Undefined when nothing can land. */
export async function buildAttempt(turn: Turn): Promise<Attempt | undefined> {
  const { site, lease } = turn;
  const ready = await nextInLine(turn);

  for (const target of new Set(ready.map((card) => card.target))) {
    const open = await turn.openWork();
    const footing = await footingOf(site, target, fetchTip);
    if (!footing || !targetsOf(footing.settings, site.repository.defaultBranch).includes(target)) continue;
    const cards = ready.filter((card) => card.target === target);
    const links = await buildChain(turn, footing, await lineUp(turn, footing, cards, open));
    if (links.length === 0) continue;

    return lease.write(async (tx) => {
      for (const { cardId } of links) await changeCard(tx, cardId, { kind: "staged", stage: "built" });
      return createAttempt(tx, site.repository.id, { target, tip: footing.tip, links });
    });
  }
  return undefined;
}

/** Merges each card onto the result of the ones before it, and judges it there. */
async function buildChain(turn: Turn, footing: Footing, groups: Card[][]): Promise<Link[]> {
  const deadline = performance.now() + BUILD_BUDGET_MS;
  const links: Link[] = [];
  const chained = new Set<string>();
  for (const group of groups) {
    if (links.length > 0 && (links.length >= turn.chainLimit || performance.now() > deadline)) break;
    const isAhead = (subject: string) => chained.has(subject) || group.some((card) => card.subject === subject);
    const mayFollow = group.every((card) => card.parents.every((parent) => isAhead(parent.subject)));
    const added = mayFollow ? await linkGroup(turn, footing, group, endOf({ tip: footing.tip, links })) : [];
    links.push(...added);
    for (const card of group) {
      if (added.length > 0) chained.add(card.subject);
      else await holdBack(turn, card, chained);
    }
  }
  return links;
}

/** All of the group's links, or none. */
async function linkGroup(turn: Turn, footing: Footing, group: Card[], onto: string): Promise<Link[]> {
  const links: Link[] = [];
  for (const card of group) {
    const link = await linkCard(turn, footing, card, endOf({ tip: onto, links })).catch((error: unknown) =>
      turn.setAside(card, error),
    );
    if (!link && links.length > 0 && onto === footing.tip && !turn.skipped.has(card.id)) {
      // No later attempt would judge it on any other footing, so this verdict is the last word.
      await turn.change(card, { kind: "faulted", error: cannotLandTogether(group.filter((other) => other !== card)) });
    }
    if (!link) return [];

    links.push(link);
  }
  return links;
}

async function linkCard(turn: Turn, footing: Footing, card: Card, onto: string): Promise<Link | undefined> {
  const { site } = turn;
  const question = questionAbout(site, card, footing, onto);
  const verdict = await site.analyst.judge(question, { urgent: true, afresh: awaitsFreshVerdict(card) });
  const { head, tree, outcome } = withAcceptances(verdict, card.acceptances);
  // A verdict against cards that have not landed is provisional. The next attempt asks again.
  if (onto === footing.tip && (outcome === "blocked" || card.verdict === null)) {
    await turn.change(card, { kind: "judged", verdict, key: questionKey(question), target: footing.target });
  }
  if (outcome === "blocked" || tree === null) return undefined;

  const commit = await createCommit(site.clone.dir, {
    tree,
    parents: [onto, head],
    message: landingMessage(card),
    author: await site.host.committer(card),
  });
  return { cardId: card.id, head, tree, commit, verdict, terms: termsOf(card.declarations) };
}

async function holdBack(turn: Turn, card: Card, chained: Set<string>): Promise<void> {
  const parents = card.parents.filter((parent) => !chained.has(parent.subject));
  await turn.change(card, { kind: "held-back", parents });
  turn.site.jobs.wake({ kind: "preview", repositoryId: card.repositoryId, subject: card.subject });
}
