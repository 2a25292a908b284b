import { indexHistory, logCommits } from "../../git/history.js";
import { cannotLandTogether } from "../../messages/waits.js";
import { type Attempt, cardIdsOf, endOf, type Link } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import { CODE_OWNERS_PATHS } from "../../model/code-owners.js";
import { targetsOf, verdictPartOf } from "../../model/settings.js";
import { SETTINGS_PATHS } from "../../model/settings-file.js";
import { landsSingly, wayOf } from "../../model/ways.js";
import { createAttempt } from "../../store/attempts.js";
import { changeCards, getCards } from "../../store/cards.js";
import { snapshotOf, type TargetSnapshot } from "../observe/target-snapshot.js";
import { fetchTip } from "../observe/targets.js";
import { lineUp } from "./line-up.js";
import { linkCard } from "./link.js";
import { nextInLine } from "./precedence.js";
import { noteLatePushes } from "./taken-off.js";
import { longestChainToTest } from "./test-merge.js";
import type { Turn } from "./turn.js";

/** The longer a chain takes to build, the likelier it is that the target moves meanwhile. */
const BUILD_BUDGET_MS = 10_000;
/** Beside a run of CI, building costs next to nothing. */
const TESTED_BUILD_BUDGET_MS = 60_000;
const LONG_QUEUE = 64;

/** Builds and stores a chain for the target whose card is next in line. Undefined when nothing can land. */
export async function buildAttempt(turn: Turn): Promise<Attempt | undefined> {
  const { context, lease } = turn;
  const ready = (await nextInLine(turn)).filter((card) => !turn.busyTargets.has(card.target));

  for (const target of new Set(ready.map((card) => card.target))) {
    const open = await turn.openWork();
    const asked = ready.filter((card) => card.target === target);
    const snapshot = await snapshotOf(context, target, async (_, name) => {
      const tip = await fetchTip(context, name);
      if (name === target && tip !== null) await noteLatePushes(turn, target, tip, asked);
      return tip;
    });
    if (!snapshot || !targetsOf(snapshot.settings, context.repository.defaultBranch).includes(target)) continue;
    const cards = asked.filter(({ id }) => !turn.skipped.has(id));
    if (cards.length >= LONG_QUEUE) await indexHistory(context.clone.dir, snapshot.tip);
    const chain = await buildChain(turn, snapshot, await lineUp(turn, snapshot, cards, open));
    const links = chain.flat();
    if (links.length === 0) continue;

    const attempt = {
      target,
      tip: snapshot.tip,
      way: wayOf(snapshot.settings),
      judgedUnder: verdictPartOf(snapshot.settings),
      isIndivisible: chain.length === 1,
      links,
    };
    return lease.write(async (tx) => {
      await changeCards(tx, await getCards(tx, cardIdsOf(attempt)), () => [{ kind: "staged", stage: "built" }]);
      return createAttempt(tx, context.repository.id, attempt);
    });
  }
  return undefined;
}

/** Merges each card onto the result of the ones before it, and judges it there. Each group's links stay together. */
async function buildChain(turn: Turn, snapshot: TargetSnapshot, groups: Card[][]): Promise<Link[][]> {
  const limit = groups.length > 1 ? await chainLimit(turn, snapshot, groups.flat()) : 1;
  const deadline = performance.now() + (snapshot.settings.test_merge ? TESTED_BUILD_BUDGET_MS : BUILD_BUDGET_MS);
  const chain: Link[][] = [];
  const chained = new Set<string>();
  for (const group of groups) {
    const links = chain.flat();
    const isFull = links.length >= limit || performance.now() > deadline;
    if (links.length > 0 && isFull) break;
    const isAhead = (subject: string) => chained.has(subject) || group.some((card) => card.subject === subject);
    const mayFollow = group.every((card) => card.parents.every((parent) => isAhead(parent.subject)));
    const added = mayFollow ? await linkGroup(turn, snapshot, group, links) : [];
    if (added.length > 0) chain.push(added);
    for (const card of group) {
      if (added.length > 0) chained.add(card.subject);
      else await holdBack(turn, card, chained);
    }
  }
  return upToNewRules(turn, snapshot, chain);
}

async function chainLimit(turn: Turn, { target, settings }: TargetSnapshot, cards: Card[]): Promise<number> {
  // Rules that cannot be read fail the attempt when it is confirmed, and there each card is told.
  const rules = await turn.context.host.forge?.readRules(target).catch(() => undefined);
  if (landsSingly(rules ?? [], settings)) return 1;
  return settings.test_merge
    ? Math.min(turn.chainLimit, await longestChainToTest(turn, target, cards))
    : turn.chainLimit;
}

/** A chain ends with the first group that changes the rules: the cards behind it were found ready under the old ones. */
async function upToNewRules({ context }: Turn, { tip }: TargetSnapshot, chain: Link[][]): Promise<Link[][]> {
  if (chain.length < 2) return chain;
  const line = ["--first-parent", `${tip}..${endOf({ tip, links: chain.flat() })}`];
  const first = (await logCommits(context.clone.dir, [...line, "--", ...SETTINGS_PATHS, ...CODE_OWNERS_PATHS])).at(-1);
  const last = chain.findIndex((links) => links.some(({ commit }) => commit === first?.commit));
  return first ? chain.slice(0, last + 1) : chain;
}

/** All of the group's links, or none. */
async function linkGroup(turn: Turn, snapshot: TargetSnapshot, group: Card[], ahead: Link[]): Promise<Link[]> {
  if (group.length > 1 && snapshot.settings.land_via === "api") return refuseEntangled(turn, snapshot, group);
  const links: Link[] = [];
  for (const card of group) {
    const link = await linkCard(turn, snapshot, card, [...ahead, ...links]).catch((error: unknown) =>
      turn.setAside(card, error),
    );
    if (!link && links.length > 0 && ahead.length === 0 && !turn.skipped.has(card.id)) {
      // No later attempt would judge it on any other footing, so this verdict is the last word.
      await turn.change(card, { kind: "faulted", error: cannotLandTogether(group.filter((other) => other !== card)) });
    }
    if (!link) return [];

    links.push(link);
  }
  return links;
}

async function refuseEntangled(turn: Turn, { settings }: TargetSnapshot, group: Card[]): Promise<[]> {
  for (const card of group) {
    const pulls = group.flatMap((other) => (other === card ? [] : (other.pull ?? [])));
    const refusal = { kind: "entangled", pulls, way: wayOf(settings) } as const;
    await turn.change(card, { kind: "refused", head: card.head, refusal });
  }
  return [];
}

async function holdBack(turn: Turn, card: Card, chained: Set<string>): Promise<void> {
  const parents = card.parents.filter((parent) => !chained.has(parent.subject));
  await turn.change(card, { kind: "held-back", parents });
  turn.context.jobs.wake({ kind: "preview", repositoryId: card.repositoryId, subject: card.subject });
}
