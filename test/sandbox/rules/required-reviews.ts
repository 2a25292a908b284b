import { fullRef } from "../git/history.js";
import { allows, NEEDS } from "../http/access.js";
import type { Account, Hub, Pull, Review } from "../state/model.js";
import { ownersOfChanges } from "./code-owners.js";
import { bindingsOn, reviewRules } from "./in-force.js";
import type { ReviewRule } from "./schemas.js";

/** Each reviewer's standing approval or request for changes. */
export function verdicts(hub: Hub, pull: Pull, writersOnly: boolean): Review[] {
  const { commentsWithdrawVerdicts, dismissalRevivesVerdicts } = hub.unverified;
  const latest = new Map<Account, Review>();
  for (const review of pull.reviews) {
    if (review.state === "APPROVED" || review.state === "CHANGES_REQUESTED") latest.set(review.author, review);
    if (review.state === "COMMENTED" && commentsWithdrawVerdicts) latest.delete(review.author);
    if (review.state === "DISMISSED" && !dismissalRevivesVerdicts) latest.delete(review.author);
  }
  return [...latest.values()].filter(({ author }) => !writersOnly || canWrite(hub, pull, author));
}

export function canWrite(hub: Hub, { repository }: Pull, account: Account): boolean {
  return allows(hub, { kind: "user", account }, repository, NEEDS.writeContents);
}

export async function unmetReviews(hub: Hub, pull: Pull, rule: ReviewRule): Promise<string[]> {
  const standing = verdicts(hub, pull, true);
  const approvals = standing.filter(({ state }) => state === "APPROVED");
  const objections = standing.length - approvals.length;
  const needed = rule.required_approving_review_count;
  const unmet: string[] = [];
  if (objections > 0) {
    unmet.push(
      `${objections} ${objections === 1 ? "review" : "reviews"} requesting changes by reviewers with write access.`,
    );
  }
  if (approvals.length < needed) {
    const count = needed === 1 ? "1 approving review is" : `${needed} approving reviews are`;
    unmet.push(`At least ${count} required by reviewers with write access.`);
  }
  const coversLastPush = approvals.some(({ author, sha }) => author !== pull.lastPusher && sha === pull.head.sha);
  if (rule.require_last_push_approval && !coversLastPush) {
    unmet.push("New changes require approval from someone other than the last pusher.");
  }
  if (rule.require_code_owner_review) {
    const awaited = (await ownersOfChanges(hub, pull))
      .filter((owners) => !owners.some(({ people }) => approvals.some(({ author }) => people.includes(author))))
      .flatMap((owners) => owners.map(({ name }) => name));
    if (awaited.length > 0) unmet.push(`Waiting on code owner review from ${[...new Set(awaited)].join(" and/or ")}.`);
  }
  return unmet;
}

/** Null when no rule asks for a review, whatever the reviews say. */
export async function reviewDecision(hub: Hub, pull: Pull): Promise<string | null> {
  const bindings = bindingsOn(pull.repository, fullRef(pull.base.ref));
  const rules = reviewRules(bindings.filter(({ ruleset }) => !ruleset || hub.unverified.reviewDecisionSeesRulesets));
  if (rules.length === 0) return null;
  const standing = verdicts(hub, pull, true);
  if (standing.some(({ state }) => state === "CHANGES_REQUESTED")) return "CHANGES_REQUESTED";
  for (const rule of rules) if ((await unmetReviews(hub, pull, rule)).length > 0) return "REVIEW_REQUIRED";
  return standing.length > 0 ? "APPROVED" : null;
}
