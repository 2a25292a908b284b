import type { RestEndpointMethodTypes } from "@octokit/rest";
import type { Facts, PullSnapshot } from "../model/facts.js";
import { LABELS } from "../model/labels.js";
import type { PullState } from "../model/reservations.js";
import { undefinedIfMissing } from "./http.js";
import { type Api, actorOf, hostTimeOf, isLabel, pullOf, subjectOf } from "./shapes.js";

type Pulls = RestEndpointMethodTypes["pulls"];
type Pull = Pulls["list"]["response"]["data"][number] | Pulls["get"]["response"]["data"];

export async function readPull({ octokit, repo, hostId }: Api, subject: string): Promise<Facts | undefined> {
  const response = await octokit.pulls.get({ ...repo, pull_number: pullOf(subject) }).catch(undefinedIfMissing);
  if (!response) {
    // A repository that we can no longer see answers 404 too. That must fail, and not close its cards.
    await octokit.repos.get(repo);
    return undefined;
  }
  const { data: pull } = response;
  if (String(pull.base.repo.id) !== hostId) throw new Error("Another repository has taken this one's name.");
  return {
    ...snapshotOfBranch(pull),
    title: pull.title,
    description: pull.body ?? "",
    author: actorOf(pull.user),
    fork: pull.head.repo?.id !== pull.base.repo.id,
    draft: pull.draft ?? false,
    held: pull.labels.some((label) => isLabel(label, LABELS.hold)),
    hasPriority: pull.labels.some((label) => isLabel(label, LABELS.priority)),
    openedAt: Date.parse(pull.created_at),
    isConflicted: pull.mergeable === false,
    isInNativeStack: "stack" in pull && Boolean(pull.stack),
    hasComments: pull.comments > 0,
    closedAt: pull.state === "open" ? null : Date.parse(pull.closed_at ?? pull.updated_at),
    mergedAs: pull.merged ? (pull.merge_commit_sha ?? pull.head.sha) : null,
    mergedBy: pull.merged_by?.login,
    readAt: hostTimeOf(response),
  };
}

export async function readPullState({ octokit, repo }: Api, pull_number: number): Promise<PullState> {
  const pull = (await octokit.pulls.get({ ...repo, pull_number }).catch(undefinedIfMissing))?.data;
  if (!pull) return "unknown";
  return pull.merged ? "landed" : pull.state;
}

export async function listLandedHeads({ octokit, repo }: Api, base: string): Promise<string[]> {
  const query = { ...repo, base, state: "closed", sort: "updated", direction: "desc", per_page: 20 } as const;
  return (
    (await octokit.pulls.list(query)).data
      // A squash that the Guard pushed shows as closed.
      .filter(({ merged_at, labels }) => merged_at !== null || labels.some((label) => isLabel(label, LABELS.landed)))
      // A head that became the target's tip also has the checks that run only there.
      .filter(({ head, merge_commit_sha }) => head.sha !== merge_commit_sha)
      .sort((a, b) => Date.parse(b.closed_at ?? "") - Date.parse(a.closed_at ?? "") || b.number - a.number)
      .map(({ head }) => head.sha)
  );
}

export async function listOpenHeads({ octokit, repo }: Api, base: string): Promise<string[]> {
  const { data } = await octokit.pulls.list({ ...repo, base, state: "open", direction: "asc", per_page: 5 });
  return data.map(({ head }) => head.sha);
}

/** GitHub lists 250 commits at most. */
export async function hasUnsignedCommits({ octokit, repo }: Api, subject: string): Promise<boolean> {
  const query = { ...repo, pull_number: pullOf(subject), per_page: 100 };
  const commits = await octokit.paginate(octokit.pulls.listCommits, query);
  return commits.length >= 250 || commits.some(({ commit }) => !commit.verification?.verified);
}

export function snapshotOfBranch(pull: Pull): PullSnapshot {
  return {
    subject: subjectOf(pull.number),
    pull: pull.number,
    branch: pull.head.ref,
    target: pull.base.ref,
    head: pull.head.sha,
    labelled: pull.labels.some((label) => isLabel(label, LABELS.ready)),
    updatedAt: Date.parse(pull.updated_at),
  };
}
