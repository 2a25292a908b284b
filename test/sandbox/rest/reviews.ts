import { z } from "zod";
import { NEEDS } from "../http/access.js";
import { ApiError } from "../http/api-error.js";
import type { Pull, Review } from "../state/model.js";
import { announceReview, diffKey, dismissReview, dismissStaleApprovals } from "../state/reviews.js";
import { nextRecordId, timestamp } from "../state/stamps.js";
import { reviewView } from "../views/reviews.js";
import { type Call, pullOf, REPO, type Routes, readBody, requireCommit, withId } from "./call.js";
import { pageOf } from "./paging.js";

const REVIEWS = `${REPO}/pulls/:number/reviews`;
const STATES = { APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED", COMMENT: "COMMENTED" } as const;

const submission = z.object({ event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]), body: z.string().optional() });
const newReview = submission
  .partial()
  .extend({ commit_id: z.string().optional(), comments: z.array(z.unknown()).default([]) });
const dismissal = z.object({ message: z.string() });

export function reviewRoutes(api: Routes): void {
  api.get(REVIEWS, (c) => {
    const pull = pullOf(c, NEEDS.readPulls);
    return c.json(pageOf(c, visible(c, pull)).map((review) => reviewView(c.env.hub, pull, review)));
  });

  api.get(`${REVIEWS}/:id`, (c) => {
    const pull = pullOf(c, NEEDS.readPulls);
    return c.json(reviewView(c.env.hub, pull, withId(c, visible(c, pull))));
  });

  api.post(REVIEWS, async (c) => {
    const pull = pullOf(c, NEEDS.proposePulls);
    const { event, body = "", commit_id, comments } = await readBody(c, newReview);
    const { sha } = await requireCommit(pull.repository, commit_id ?? pull.head.sha);
    const diff = await diffKey(pull, sha);
    const review: Review = { id: nextRecordId(), author: c.env.caller.account, state: "PENDING", body, sha, diff };
    if (event) pull.threads.push(...comments.map(() => ({ id: nextRecordId(), isResolved: false })));
    if (event) await submit(c, pull, review, event, body !== "" || comments.length > 0);
    else pull.reviews.push(review);
    return c.json(reviewView(c.env.hub, pull, review));
  });

  api.post(`${REVIEWS}/:id/events`, async (c) => {
    const pull = pullOf(c, NEEDS.proposePulls);
    const review = withId(c, visible(c, pull));
    const { event, body = review.body } = await readBody(c, submission);
    if (review.state !== "PENDING") throw unprocessable("Can not submit a review that is not pending");
    review.body = body;
    await submit(c, pull, review, event, body !== "");
    return c.json(reviewView(c.env.hub, pull, review));
  });

  api.put(`${REVIEWS}/:id/dismissals`, async (c) => {
    const pull = pullOf(c, NEEDS.editPulls);
    const review = withId(c, visible(c, pull));
    await readBody(c, dismissal);
    if (review.state !== "APPROVED" && review.state !== "CHANGES_REQUESTED") {
      throw unprocessable(`Can not dismiss a ${review.state.toLowerCase()} pull request review`);
    }
    dismissReview(c.env.hub, pull, review, c.env.caller);
    return c.json(reviewView(c.env.hub, pull, review));
  });
}

async function submit(c: Call, pull: Pull, review: Review, event: keyof typeof STATES, hasText: boolean) {
  const { hub, caller } = c.env;
  if (event !== "COMMENT" && review.author === pull.author) {
    throw unprocessable(`Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`);
  }
  if (event !== "APPROVE" && !hasText)
    throw unprocessable("You need to leave a comment indicating the requested changes.");
  review.state = STATES[event];
  review.submittedAt = timestamp();
  pull.reviews = [...pull.reviews.filter((other) => other !== review), review];
  announceReview(hub, pull, review, "submitted", caller);
  await dismissStaleApprovals(hub, pull, caller);
}

/** A pending review is its author's secret. */
function visible(c: Call, pull: Pull): Review[] {
  return pull.reviews.filter(({ state, author }) => state !== "PENDING" || author === c.env.caller.account);
}

function unprocessable(reason: string): ApiError {
  return new ApiError(422, "Unprocessable Entity", [reason]);
}
