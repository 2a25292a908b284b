/** The part of GitHub's schema that the sandbox serves. A query for anything else is refused, with the field's name. */
export const SCHEMA = `
  scalar DateTime
  scalar GitObjectID
  enum PullRequestState { OPEN CLOSED MERGED }
  enum PullRequestReviewDecision { APPROVED CHANGES_REQUESTED REVIEW_REQUIRED }
  enum PullRequestReviewState { APPROVED CHANGES_REQUESTED COMMENTED DISMISSED PENDING }
  enum MergeableState { MERGEABLE CONFLICTING UNKNOWN }
  enum MergeStateStatus { BEHIND BLOCKED CLEAN DIRTY DRAFT HAS_HOOKS UNKNOWN UNSTABLE }

  interface Node { id: ID! }
  interface Actor { login: String! }
  type User implements Actor & Node { id: ID!, login: String!, databaseId: Int }
  type Bot implements Actor & Node { id: ID!, login: String!, databaseId: Int }
  type Commit { oid: GitObjectID! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }

  type PullRequestReview implements Node {
    id: ID!
    state: PullRequestReviewState!
    author: Actor
    authorCanPushToRepository: Boolean!
    body: String!
    commit: Commit
    submittedAt: DateTime
  }
  type PullRequestReviewEdge { node: PullRequestReview }
  type PullRequestReviewConnection {
    totalCount: Int!
    nodes: [PullRequestReview]
    edges: [PullRequestReviewEdge]
    pageInfo: PageInfo!
  }
  type PullRequestReviewThread { id: ID!, isResolved: Boolean! }
  type PullRequestReviewThreadConnection { totalCount: Int!, nodes: [PullRequestReviewThread], pageInfo: PageInfo! }
  type MergeQueueEntry { position: Int!, pullRequest: PullRequest }

  type PullRequest implements Node {
    id: ID!
    number: Int!
    title: String!
    state: PullRequestState!
    isDraft: Boolean!
    merged: Boolean!
    author: Actor
    baseRefName: String!
    headRefName: String!
    headRefOid: GitObjectID!
    mergeable: MergeableState!
    mergeStateStatus: MergeStateStatus!
    isInMergeQueue: Boolean!
    reviewDecision: PullRequestReviewDecision
    reviews(first: Int, last: Int, after: String): PullRequestReviewConnection
    reviewThreads(first: Int, last: Int, after: String): PullRequestReviewThreadConnection!
    latestOpinionatedReviews(first: Int, last: Int, after: String, writersOnly: Boolean = false): PullRequestReviewConnection
  }
  type Repository implements Node {
    id: ID!
    databaseId: Int
    nameWithOwner: String!
    pullRequest(number: Int!): PullRequest
  }
  type Query {
    viewer: User!
    node(id: ID!): Node
    repository(owner: String!, name: String!): Repository
  }

  input MarkPullRequestReadyForReviewInput { pullRequestId: ID!, clientMutationId: String }
  input ConvertPullRequestToDraftInput { pullRequestId: ID!, clientMutationId: String }
  input EnqueuePullRequestInput { pullRequestId: ID!, expectedHeadOid: GitObjectID, clientMutationId: String }
  input DequeuePullRequestInput { id: ID!, clientMutationId: String }
  input ResolveReviewThreadInput { threadId: ID!, clientMutationId: String }
  type ThreadPayload { clientMutationId: String, thread: PullRequestReviewThread }
  type DraftPayload { clientMutationId: String, pullRequest: PullRequest }
  type QueuePayload { clientMutationId: String, mergeQueueEntry: MergeQueueEntry }
  type Mutation {
    markPullRequestReadyForReview(input: MarkPullRequestReadyForReviewInput!): DraftPayload
    convertPullRequestToDraft(input: ConvertPullRequestToDraftInput!): DraftPayload
    resolveReviewThread(input: ResolveReviewThreadInput!): ThreadPayload
    enqueuePullRequest(input: EnqueuePullRequestInput!): QueuePayload
    dequeuePullRequest(input: DequeuePullRequestInput!): QueuePayload
  }
`;
