import type { Pull } from "./pull.js";

/** Presses "Merge when ready". Throws unless the pull request meets its base's rules. */
export async function enqueue(pull: Pull) {
  const mutation = "mutation($id: ID!) { enqueuePullRequest(input: { pullRequestId: $id }) { clientMutationId } }";
  await pull.repo.as().graphql(mutation, { id: (await pull.read()).node_id });
}

/** The commit on which the queue awaits checks for this pull request, or "" when it has no group. */
export function groupCommit({ repo, number }: Pull) {
  return repo.remote("for-each-ref", "--format=%(objectname)", `refs/heads/gh-readonly-queue/**/pr-${number}-*`);
}
