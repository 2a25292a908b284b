import { mergeOf } from "../../analysis/merge.js";
import { withoutSettling } from "../../analysis/question.js";
import { commitsOn, mergeBases } from "../../git/history.js";
import { diffTree, pathsOf } from "../../git/trees.js";
import { type BranchRule, rulesOfKind } from "../../model/branch-rules.js";
import type { CiFacts } from "../../model/ci/obstacle.js";
import { requiredChecks, requiresOwnCheck } from "../../model/ci/required.js";
import { type BranchShape, dependsOn } from "../../model/landing-method.js";
import { type Obstacle, obstacles, type Readings } from "../../model/obstacles.js";
import { type CodeOwner, needsOwners, type ReviewFacts } from "../../model/reviews.js";
import { storedPushes } from "../../store/inbox.js";
import { pauseOf } from "../../store/repositories.js";
import type { Forge } from "../forge.js";
import { NotPermitted } from "../host.js";
import { ciOnHead } from "./ci/on-head.js";
import type { Inspection } from "./inspection.js";
import { isShared } from "./stacks.js";
import { questionAbout, snapshotOf } from "./target-snapshot.js";
import { fetchCommits, knownTip } from "./targets.js";

/** Reads what `obstacles` needs. That costs requests, so it is done only for a card that is asked to land. */
export async function readObstacles(inspection: Inspection): Promise<Obstacle[]> {
  const { context, facts, card, settings } = inspection;
  const { forge } = context.host;
  const readings: Readings = {};
  const found = (): Obstacle[] => obstacles(card, facts, settings, readings);
  if (!card.request || settings.mode === "check-only") return found();
  readings.pause = await pauseOf(context.store.db, card.repositoryId);
  if (!forge) return found();

  const isRetry = inspection.changes.some(({ kind }) => kind === "retried");
  try {
    const rules = await forge.readRules(facts.target, { afresh: isRetry });
    readings.rules = rules;
    readings.shape = await shapeOf(inspection, forge, rules);
    readings.ci = await ciOf(inspection, forge, rules);
    readings.reviews = await reviewsOf(inspection, forge, rules);
    // These two matter only to a card that has come this far.
    const [first] = found();
    readings.isShared = first?.kind === "update" && (await isShared(context, settings, facts.branch));
    readings.lacksOwnCheck = !first && requiresOwnCheck(rules) && !(await forge.showsOwnPass(facts.head));
  } catch (error) {
    if (!(error instanceof NotPermitted)) throw error;
    readings.missingPermission = error.permission;
  }
  return found();
}

async function shapeOf(inspection: Inspection, forge: Forge, rules: BranchRule[]): Promise<BranchShape> {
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
  // Settling changes no path, and its parsers would hold up this process.
  const merge = await mergeOf(withoutSettling(await questionAbout(context, card, snapshot)));
  const changes = [...(await diffTree(dir, base, card.head)), ...((await merge?.landingChanges()) ?? [])];
  return forge.readCodeOwners(dir, snapshot.tip, [...new Set(changes.flatMap(pathsOf))]);
}

/** The target's tip, with the head fetched too. */
async function tipBeside({ context, facts }: Inspection): Promise<string | null> {
  const tip = await knownTip(context, facts.target);
  await fetchCommits(context, [facts.head]);
  return tip;
}
