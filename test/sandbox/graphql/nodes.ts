import { canWrite, reviewDecision, verdicts } from "../rules/required-reviews.js";
import { mergeState } from "../state/merge-button.js";
import type { Account, Hub, Pull, Review, Thread } from "../state/model.js";
import { nodeId } from "../state/stamps.js";

/** GraphQL reports a failure inside a 200, with a `type`. */
export class Failure extends Error {
  constructor(
    readonly type: string,
    message: string,
  ) {
    super(message);
  }
}

interface Page {
  first?: number;
  last?: number;
  after?: string;
  writersOnly?: boolean;
}

/** Unlike REST, GraphQL names a bot without its suffix. */
export function actorNode({ id, login, type }: Account) {
  const __typename = type === "Bot" ? "Bot" : "User";
  return { __typename, id: nodeId("U", id), databaseId: id, login: login.replace(/\[bot\]$/, "") };
}

export function pullNode(hub: Hub, pull: Pull) {
  const reviewNode = ({ id, state, author, body, sha, submittedAt }: Review) => ({
    id: nodeId("PRR", id),
    state,
    author: actorNode(author),
    authorCanPushToRepository: canWrite(hub, pull, author),
    body,
    commit: { oid: sha },
    submittedAt,
  });
  return {
    __typename: "PullRequest",
    id: nodeId("PR", pull.id),
    number: pull.number,
    title: pull.title,
    state: pull.merge ? "MERGED" : pull.state.toUpperCase(),
    isDraft: pull.draft,
    merged: pull.merge !== undefined,
    author: actorNode(pull.author),
    baseRefName: pull.base.ref,
    headRefName: pull.head.ref,
    headRefOid: pull.head.sha,
    mergeable: async () => ((await mergeState(hub, pull)) === "dirty" ? "CONFLICTING" : "MERGEABLE"),
    mergeStateStatus: async () => (await mergeState(hub, pull)).toUpperCase(),
    isInMergeQueue: pull.repository.mergeQueue.some((entry) => entry.pull === pull),
    reviewDecision: () => reviewDecision(hub, pull),
    reviews: (page: Page) =>
      connection(
        pull.reviews.filter(({ state }) => state !== "PENDING"),
        page,
        reviewNode,
      ),
    latestOpinionatedReviews: (page: Page) =>
      connection(verdicts(hub, pull, page.writersOnly ?? false), page, reviewNode),
    reviewThreads: (page: Page) => connection(pull.threads, page, threadNode),
  };
}

export function threadNode({ id, isResolved }: Thread) {
  return { id: nodeId("PRRT", id), isResolved };
}

function connection<Item>(items: Item[], { first, last, after }: Page, nodeOf: (item: Item) => object) {
  const size = first ?? last;
  const start = first === undefined ? Math.max(items.length - (last ?? 0), 0) : Number(after ?? 0);
  const end = Math.min(start + (size ?? 0), items.length);
  function nodes() {
    if (size === undefined) {
      throw new Failure(
        "MISSING_PAGINATION_BOUNDARIES",
        "You must provide a `first` or `last` value to properly paginate the connection.",
      );
    }
    if (size > 100)
      throw new Failure(
        "EXCESSIVE_PAGINATION",
        `Requesting ${size} records on the connection exceeds the limit of 100 records.`,
      );
    return items.slice(start, end).map(nodeOf);
  }
  return {
    totalCount: items.length,
    nodes,
    edges: () => nodes().map((node) => ({ node })),
    pageInfo: { hasNextPage: end < items.length, endCursor: end > start ? String(end) : null },
  };
}
