import { branchTip, findCommit, fullRef } from "../git/history.js";
import { askGitOnce } from "../git/run-git.js";
import { bindingsOn, reviewRules } from "../rules/in-force.js";
import { pullSummary } from "../views/pulls.js";
import { reviewView } from "../views/reviews.js";
import { emit } from "./events.js";
import type { Actor, Hub, Pull, Review, Thread } from "./model.js";
import { addEvent } from "./pulls.js";
import { nodeId, timestamp } from "./stamps.js";

/** Stands for the diff that a reviewer saw at `sha`. */
export async function diffKey({ repository, base }: Pull, sha: string): Promise<string> {
  const mergeBase = await askGitOnce(repository.gitDir, [
    "merge-base",
    branchTip(repository, base.ref) ?? base.sha,
    sha,
  ]);
  return `${mergeBase} ${(await findCommit(repository, sha))?.tree}`;
}

export function announceReview(hub: Hub, pull: Pull, review: Review, action: string, actor: Actor): void {
  pull.updatedAt = timestamp();
  emit(hub, pull.repository, "pull_request_review", actor.account, {
    action,
    review: { ...reviewView(hub, pull, review), state: review.state.toLowerCase() },
    pull_request: pullSummary(hub, pull),
  });
}

export function dismissReview(hub: Hub, pull: Pull, review: Review, actor: Actor): void {
  review.state = "DISMISSED";
  addEvent(pull, "review_dismissed", actor);
  announceReview(hub, pull, review, "dismissed", actor);
}

export function resolveThread(hub: Hub, pull: Pull, thread: Thread, actor: Actor): void {
  thread.isResolved = true;
  emit(hub, pull.repository, "pull_request_review_thread", actor.account, {
    action: "resolved",
    thread: { node_id: nodeId("PRRT", thread.id), comments: [] },
    pull_request: pullSummary(hub, pull),
  });
}

/** Call it whenever the head, the base or the base's tip has changed. */
export async function dismissStaleApprovals(hub: Hub, pull: Pull, actor: Actor): Promise<void> {
  const approvals = pull.reviews.filter(({ state }) => state === "APPROVED");
  if (approvals.length === 0) return;
  const rules = reviewRules(bindingsOn(pull.repository, fullRef(pull.base.ref)));
  if (!rules.some((rule) => rule.dismiss_stale_reviews_on_push)) return;
  const current = await diffKey(pull, pull.head.sha);
  for (const review of approvals) if (review.diff !== current) dismissReview(hub, pull, review, actor);
}
