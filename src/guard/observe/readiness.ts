import { mergeOf } from "../../analysis/merge.js";
import { commitsOn, mergeBases } from "../../git/history.js";
import { diffTree, pathsOf } from "../../git/trees.js";
import { type BranchRule, rulesOfKind } from "../../model/branch-rules.js";
import { isUpdated } from "../../model/branch-update.js";
import { headSeenAt } from "../../model/card.js";
import type { CiFacts } from "../../model/ci/obstacle.js";
import { requiredChecks, requiresOwnCheck } from "../../model/ci/required.js";
import { type Evidence, type Obstacle, obstacleTo } from "../../model/readiness.js";
import { type CodeOwner, needsOwners, type ReviewFacts } from "../../model/reviews.js";
import { dependsOn, type Shape } from "../../model/ways.js";
import { storedPushes } from "../../store/inbox.js";
import { pauseOf } from "../../store/repositories.js";
import type { Forge } from "../forge.js";
import { NotPermitted } from "../host.js";
import { LATE_EVENT_MS } from "../request/review-request.js";
import { ciOnHead } from "./ci/on-head.js";
import type { Inspection } from "./inspection.js";
import { isShared } from "./stacks.js";
import { questionAbout, snapshotOf } from "./target-snapshot.js";
import { fetchCommits, knownTip } from "./targets.js";

/** What keeps the card from landing. */
export function obstacleOf(inspection: Inspection): Promise<Obstacle | null> {
  return weigh(inspection).catch((error: unknown) => {
    if (error instanceof NotPermitted) return { kind: "not-permitted", permission: error.permission };
    throw error;
  });
}

/** Each kind of evidence costs requests, so it is read only when it would decide. */
async function weigh(inspection: Inspection): Promise<Obstacle | null> {
  const { context, facts, card, settings } = inspection;
  const { forge } = context.host;
  const evidence: Evidence = {
    isRequested: card.request !== null,
    isHoldOwed: card.isHoldOwed,
    isUpdated: isUpdated(card),
    isSettled: Boolean(card.verdict?.resolved.length),
    hasForge: forge !== undefined,
    pause: card.request && (await pauseOf(context.store.db, card.repositoryId)),
  };
  const given = (more: Partial<Evidence>): Obstacle | null =>
    obstacleTo(facts, settings, Object.assign(evidence, more));
  const obstacle = given({});
  if (obstacle || !card.request) return obstacle;
  if (card.request.head !== facts.head) return { kind: "unknown-pusher", until: headSeenAt(card) + LATE_EVENT_MS };
  if (!forge) return null;

  const rules = await forge.readRules(facts.target, {
    afresh: inspection.changes.some(({ kind }) => kind === "retried"),
  });
  const found =
    given({ rules, shape: await shapeOf(inspection, forge, rules) }) ??
    given({ ci: await ciOf(inspection, forge, rules) }) ??
    given({ reviews: await reviewsOf(inspection, forge, rules) }) ??
    given({ lacksOwnCheck: requiresOwnCheck(rules) && !(await forge.showsOwnPass(facts.head)) });
  return found?.kind === "update" ? given({ isShared: await isShared(context, settings, facts.branch) }) : found;
}

async function shapeOf(inspection: Inspection, forge: Forge, rules: BranchRule[]): Promise<Shape> {
  const { context, facts, settings } = inspection;
  const tip = dependsOn("isBehind", rules, settings) ? await tipBeside(inspection) : null;
  return {
    isBehind: tip !== null && !(await commitsOn(context.clone.dir, facts.head, [tip])).has(tip),
    isUnsigned: dependsOn("isUnsigned", rules, settings) && (await forge.hasUnsignedCommits(facts.subject)),
  };
}

async function ciOf(inspection: Inspection, forge: Forge, rules: BranchRule[]): Promise<CiFacts | undefined> {
  const required = requiredChecks(inspection.settings, rules);
  return required === "every" || required.length > 0 ? ciOnHead(inspection, forge, required) : undefined;
}

async function reviewsOf(inspection: Inspection, forge: Forge, rules: BranchRule[]): Promise<ReviewFacts> {
  const reviews = await forge.readReviews(inspection.facts.subject);
  const needsPusher = reviews.opinions.length > 0 && rulesOfKind(rules, "pull-request").some((rule) => rule.lastPush);
  return {
    ...reviews,
    lastPusher: needsPusher ? await lastPusherOf(inspection) : null,
    owners: needsOwners(reviews, rules) ? await ownersOf(inspection, forge) : [],
  };
}

async function lastPusherOf(inspection: Inspection): Promise<string | null> {
  const { repositoryId, subject, head } = inspection.card;
  const pushes = [
    ...(await inspection.listedPushes()),
    ...(await storedPushes(inspection.context.store.db, { repositoryId, subject })),
  ];
  return pushes.find(({ after }) => after === head)?.actor?.login ?? null;
}

/**
 * Of the files that the host shows as changed, and of those that landing would change: after a squashed parent, the
 * host does not show what the child takes back. A rename changes both of its paths.
 */
async function ownersOf({ context, card }: Inspection, forge: Forge): Promise<CodeOwner[][]> {
  const { dir } = context.clone;
  const snapshot = await snapshotOf(context, card.target, knownTip);
  if (!snapshot) return [];
  await fetchCommits(context, [card.head]);
  const [base = snapshot.tip] = await mergeBases(dir, snapshot.tip, card.head);
  const question = await questionAbout(context, card, snapshot);
  // Settling changes no path, and its parsers would hold up this process.
  const merge = await mergeOf({ ...question, settings: { ...question.settings, resolve: "off" } });
  const changes = [...(await diffTree(dir, [base, card.head])), ...((await merge?.landingChanges()) ?? [])];
  return forge.readCodeOwners(dir, snapshot.tip, [...new Set(changes.flatMap(pathsOf))]);
}

/** The target's tip, with the head fetched too. */
async function tipBeside({ context, facts }: Inspection): Promise<string | null> {
  const tip = await knownTip(context, facts.target);
  await fetchCommits(context, [facts.head]);
  return tip;
}
