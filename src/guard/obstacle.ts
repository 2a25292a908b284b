import { mergeOf } from "../analysis/merge.js";
import { commitsOn, mergeBases } from "../git/history.js";
import { diffTree, pathsOf } from "../git/trees.js";
import { type BranchRule, rulesOfKind } from "../model/branch-rules.js";
import { isUpdated } from "../model/branch-update.js";
import { headSeenAt } from "../model/card.js";
import type { CiFacts } from "../model/ci/obstacle.js";
import { requiredChecks, requiresOwnCheck } from "../model/ci/required.js";
import { type Evidence, type Obstacle, obstacleTo } from "../model/readiness.js";
import { type CodeOwner, needsOwners, type ReviewFacts } from "../model/reviews.js";
import { dependsOn, type Shape } from "../model/ways.js";
import { storedPushes } from "../store/inbox.js";
import { pauseOf } from "../store/repositories.js";
import { ciOnHead } from "./ci/on-head.js";
import { footingOf, questionAbout } from "./footing.js";
import type { Forge } from "./forge.js";
import { NotPermitted } from "./host.js";
import type { Look } from "./look.js";
import { isShared } from "./stacks.js";
import { LATE_EVENT_MS } from "./standing.js";
import { fetchCommits, knownTip } from "./targets.js";

/** What keeps the card from landing. */
export function obstacleOf(look: Look): Promise<Obstacle | null> {
  return weigh(look).catch((error: unknown) => {
    if (error instanceof NotPermitted) return { kind: "not-permitted", permission: error.permission };
    throw error;
  });
}

/** Each kind of evidence costs requests, so it is read only when it would decide. */
async function weigh(look: Look): Promise<Obstacle | null> {
  const { site, facts, card, settings } = look;
  const { forge } = site.host;
  const evidence: Evidence = {
    isRequested: card.request !== null,
    isHoldOwed: card.isHoldOwed,
    isUpdated: isUpdated(card),
    isSettled: Boolean(card.verdict?.resolved.length),
    hasForge: forge !== undefined,
    pause: card.request && (await pauseOf(site.store.db, card.repositoryId)),
  };
  const given = (more: Partial<Evidence>): Obstacle | null =>
    obstacleTo(facts, settings, Object.assign(evidence, more));
  const obstacle = given({});
  if (obstacle || !card.request) return obstacle;
  if (card.request.head !== facts.head) return { kind: "unknown-pusher", until: headSeenAt(card) + LATE_EVENT_MS };
  if (!forge) return null;

  const rules = await forge.readRules(facts.target, { afresh: look.changes.some(({ kind }) => kind === "retried") });
  const found =
    given({ rules, shape: await shapeOf(look, forge, rules) }) ??
    given({ ci: await ciOf(look, forge, rules) }) ??
    given({ reviews: await reviewsOf(look, forge, rules) }) ??
    given({ lacksOwnCheck: requiresOwnCheck(rules) && !(await forge.showsOwnPass(facts.head)) });
  return found?.kind === "update" ? given({ isShared: await isShared(site, settings, facts.branch) }) : found;
}

async function shapeOf(look: Look, forge: Forge, rules: BranchRule[]): Promise<Shape> {
  const { site, facts, settings } = look;
  const tip = dependsOn("isBehind", rules, settings) ? await tipBeside(look) : null;
  return {
    isBehind: tip !== null && !(await commitsOn(site.clone.dir, facts.head, [tip])).has(tip),
    isUnsigned: dependsOn("isUnsigned", rules, settings) && (await forge.hasUnsignedCommits(facts.subject)),
  };
}

async function ciOf(look: Look, forge: Forge, rules: BranchRule[]): Promise<CiFacts | undefined> {
  const required = requiredChecks(look.settings, rules);
  return required === "every" || required.length > 0 ? ciOnHead(look, forge, required) : undefined;
}

async function reviewsOf(look: Look, forge: Forge, rules: BranchRule[]): Promise<ReviewFacts> {
  const reviews = await forge.readReviews(look.facts.subject);
  const needsPusher = reviews.opinions.length > 0 && rulesOfKind(rules, "pull-request").some((rule) => rule.lastPush);
  return {
    ...reviews,
    lastPusher: needsPusher ? await lastPusherOf(look) : null,
    owners: needsOwners(reviews, rules) ? await ownersOf(look, forge) : [],
  };
}

async function lastPusherOf(look: Look): Promise<string | null> {
  const { repositoryId, subject, head } = look.card;
  const pushes = [
    ...(await look.listedPushes()),
    ...(await storedPushes(look.site.store.db, { repositoryId, subject })),
  ];
  return pushes.find(({ after }) => after === head)?.actor?.login ?? null;
}

/**
 * Of the files that the host shows as changed, and of those that landing would change: after a squashed parent, the
 * host does not show what the child takes back. A rename changes both of its paths.
 */
async function ownersOf({ site, card }: Look, forge: Forge): Promise<CodeOwner[][]> {
  const { dir } = site.clone;
  const footing = await footingOf(site, card.target, knownTip);
  if (!footing) return [];
  await fetchCommits(site, [card.head]);
  const [base = footing.tip] = await mergeBases(dir, footing.tip, card.head);
  const question = await questionAbout(site, card, footing);
  // Settling changes no path, and its parsers would hold up this process.
  const merge = await mergeOf({ ...question, settings: { ...question.settings, resolve: "off" } });
  const changes = [...(await diffTree(dir, [base, card.head])), ...((await merge?.landingChanges()) ?? [])];
  return forge.readCodeOwners(dir, footing.tip, [...new Set(changes.flatMap(pathsOf))]);
}

/** The target's tip, with the head fetched too. */
async function tipBeside({ site, facts }: Look): Promise<string | null> {
  const tip = await knownTip(site, facts.target);
  await fetchCommits(site, [facts.head]);
  return tip;
}
