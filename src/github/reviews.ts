import type { Reviews } from "../model/reviews.js";
import { type Api, pullOf } from "./shapes.js";

// REST would take a request for each reviewer's permission, and does not tell whether a thread is resolved.
const QUERY = `query($owner: String!, $repo: String!, $number: Int!, $reviews: String, $threads: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      author { login }
      reviewDecision
      latestOpinionatedReviews(first: 100, after: $reviews, writersOnly: true) {
        nodes { state author { login } commit { oid } }
        pageInfo { hasNextPage endCursor }
      }
      reviewThreads(first: 100, after: $threads) {
        nodes { isResolved }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;

interface Page<Node> {
  nodes: (Node | null)[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

interface Pull {
  author: { login: string } | null;
  reviewDecision: string | null;
  latestOpinionatedReviews: Page<{ state: string; author: { login: string } | null; commit: { oid: string } | null }>;
  reviewThreads: Page<{ isResolved: boolean }>;
}

export async function readReviews({ octokit, repo }: Api, subject: string): Promise<Reviews> {
  const found: Reviews = { opinions: [], openThreads: 0, hostSays: null };
  const cursors: Record<"reviews" | "threads", string | null> = { reviews: null, threads: null };
  for (let hasMore = true; hasMore; ) {
    const variables = { ...repo, number: pullOf(subject), ...cursors };
    const { repository } = await octokit.graphql<{ repository: { pullRequest: Pull } }>(QUERY, variables);
    const { author, reviewDecision } = repository.pullRequest;
    const { latestOpinionatedReviews: reviews, reviewThreads: threads } = repository.pullRequest;
    for (const review of reviews.nodes) {
      const approves = review?.state === "APPROVED";
      if (!review?.author || review.author.login === author?.login) continue;
      if (approves || review.state === "CHANGES_REQUESTED")
        found.opinions.push({ login: review.author.login, approves, commit: review.commit?.oid ?? null });
    }
    found.openThreads += threads.nodes.filter((thread) => !thread?.isResolved).length;
    if (reviewDecision !== null) found.hostSays = reviewDecision === "APPROVED" ? "approved" : "wanting";
    cursors.reviews = reviews.pageInfo.endCursor ?? cursors.reviews;
    cursors.threads = threads.pageInfo.endCursor ?? cursors.threads;
    hasMore = reviews.pageInfo.hasNextPage || threads.pageInfo.hasNextPage;
  }
  return found;
}
