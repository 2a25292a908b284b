import type { Pull } from "./pull.js";

/** Presses "Merge when ready". Throws unless the pull request meets its base's rules. */
export function enqueue(pull: Pull) {
  return mutate(pull, "enqueuePullRequest(input: { pullRequestId: $id })");
}

export function dequeue(pull: Pull) {
  return mutate(pull, "dequeuePullRequest(input: { id: $id })");
}

/** The commit on which the queue awaits checks for this pull request, or "" when it has no group. */
export function groupCommit({ repo, number }: Pull) {
  return repo.remote("for-each-ref", "--format=%(objectname)", `refs/heads/gh-readonly-queue/**/pr-${number}-*`);
}

async function mutate(pull: Pull, mutation: string) {
  await pull.repo
    .as()
    .graphql(`mutation($id: ID!) { ${mutation} { clientMutationId } }`, { id: (await pull.read()).node_id });
}
