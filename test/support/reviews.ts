import type { Account } from "../sandbox/sandbox.js";
import type { Pull } from "./pull.js";
import type { Repo } from "./repo.js";

/** Each of these returns the review's id. The author, by default the admin, may only comment. */
export function approve(pull: Pull, by: Account) {
  return review(pull, by, "APPROVE", "Good.");
}

export function requestChanges(pull: Pull, by: Account) {
  return review(pull, by, "REQUEST_CHANGES", "Not yet.");
}

export function commentInReview(pull: Pull, by: Account) {
  return review(pull, by, "COMMENT", "A thought.");
}

/** Starts a conversation on the first line of a file. */
export async function openThread({ repo, number }: Pull, by: Account, path: string) {
  const comments = [{ path, line: 1, body: "Why?" }];
  await repo.as(by).pulls.createReview({ ...repo.address, pull_number: number, event: "COMMENT", comments });
}

export async function resolveThreads({ repo, number }: Pull) {
  const query = `query($owner: String!, $repo: String!, $number: Int!) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { reviewThreads(first: 100) { nodes { id } } } }
  }`;
  type Answer = { repository: { pullRequest: { reviewThreads: { nodes: { id: string }[] } } } };
  const { repository } = await repo.as().graphql<Answer>(query, { ...repo.address, number });
  for (const { id } of repository.pullRequest.reviewThreads.nodes) {
    await repo
      .as()
      .graphql("mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { clientMutationId } }", { id });
  }
}

export async function dismissReview({ repo, number }: Pull, id: number) {
  await repo.as().pulls.dismissReview({ ...repo.address, pull_number: number, review_id: id, message: "Outdated." });
}

/** A team of the repository's organisation with write access, which CODEOWNERS may name as `@acme/<name>`. */
export async function addTeam(repo: Repo, name: string, members: Account[]) {
  const { teams } = repo.as();
  const org = repo.address.owner;
  const { slug: team_slug, id } = (await teams.create({ org, name })).data;
  await teams.addOrUpdateRepoPermissionsInOrg({ org, team_slug, ...repo.address, permission: "push" });
  for (const { login } of members) await teams.addOrUpdateMembershipForUserInOrg({ org, team_slug, username: login });
  return id;
}

async function review(
  { repo, number }: Pull,
  by: Account,
  event: "APPROVE" | "REQUEST_CHANGES" | "COMMENT",
  body: string,
) {
  return (await repo.as(by).pulls.createReview({ ...repo.address, pull_number: number, event, body })).data.id;
}
