// A pull request whose base is another one's branch is bound for wherever that one lands.
import { hasRule } from "../../model/branch-rules.js";
import { type Card, isLive, nameOf, stackParentOf } from "../../model/card.js";
import type { Facts, PullSnapshot } from "../../model/facts.js";
import { type Settings, targetsOf } from "../../model/settings.js";
import { latestCard, latestCardOn, obstructedCards } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { hintCard } from "./hints.js";
import { readSettings } from "./settings.js";

/** Teams keep these, whether or not a rule protects them. */
const LASTING_NAME =
  /^(main|master|trunk|dev|develop|development|next|canary|beta|stable|staging|prod|production|releases?([/-].+)?)$/i;

export async function asStacked(
  context: RepositoryContext,
  facts: Facts,
  seen: Card | undefined,
  settings: Settings,
): Promise<Facts> {
  const { store, repository } = context;
  const base = facts.target;
  if (facts.pull === null || settings.mode !== "land" || targetsOf(settings, repository.defaultBranch).includes(base))
    return facts;
  const earlier = seen && stackParentOf(seen);
  const known = earlier?.branch === base && earlier;
  const parent = known
    ? await latestCard(store.db, { repositoryId: repository.id, subject: known.subject })
    : await latestCardOn(store.db, repository.id, base);
  if (!parent || parent.pull === null) return facts;
  // Its retargeting may be on its way.
  const isAhead = isLive(parent) || (parent.landing !== null && (known || !parent.isFinished));
  if (!isAhead || (await isLasting(context, settings, base))) return facts;
  return { ...facts, target: parent.target, stackedOn: nameOf(parent), isStranded: parent.isFinished };
}

/** A branch such as `develop` has pull requests of its own and outlives them. What aims at it is no stack. */
export async function isLasting(
  { host, repository }: RepositoryContext,
  settings: Settings,
  branch: string,
): Promise<boolean> {
  const targets = [repository.defaultBranch, ...targetsOf(settings, repository.defaultBranch)];
  if (targets.includes(branch) || LASTING_NAME.test(branch)) return true;
  const rules = (await host.forge?.readRules(branch)) ?? [];
  return hasRule(rules, "no-deletion") || hasRule(rules, "unreadable");
}

/** A push by the Guard to such a branch could bypass its reviews and checks. */
export async function isShared(context: RepositoryContext, settings: Settings, branch: string): Promise<boolean> {
  const rules = (await context.host.forge?.readRules(branch)) ?? [];
  const kinds = ["pull-request", "checks", "merge-queue", "restricted", "locked", "signatures"] as const;
  return kinds.some((kind) => hasRule(rules, kind)) || isLasting(context, settings, branch);
}

/** The branches of `cards` that open work is stacked on and that has no card yet. */
export async function stackedBases(context: RepositoryContext, cards: Card[], open: PullSnapshot[]): Promise<string[]> {
  const known = new Set(cards.map(({ subject }) => subject));
  const wanted = new Set(open.filter(({ subject }) => !known.has(subject)).map(({ target }) => target));
  const bases: string[] = [];
  for (const { branch } of cards.filter((card) => isLive(card) && !card.fork && wanted.has(card.branch))) {
    if (!(await isLasting(context, await readSettings(context), branch))) bases.push(branch);
  }
  return bases;
}

export async function cardsStackedOn({ store }: RepositoryContext, { repositoryId, subject }: Card): Promise<Card[]> {
  const cards = await obstructedCards(store.db, repositoryId);
  return cards.filter((card) => stackParentOf(card)?.subject === subject);
}

/** For when the parent has closed or has a new target. */
export async function hintStackedOn(context: RepositoryContext, parent: Card): Promise<void> {
  for (const card of await cardsStackedOn(context, parent)) await hintCard(context.store, card);
}
