import type { PushResult } from "../git/push.js";
import type { Forge, HostMerge, QueueGroup } from "../guard/forge.js";
import { errorText } from "../model/redact.js";
import { branchNameOf } from "../model/ref-names.js";
import type { Db } from "../store/store.js";
import { readChecks, readDisabledWorkflows, showsOwnPass } from "./checks.js";
import { hasStatus, statusOf, undefinedIfMissing } from "./http.js";
import { readCodeOwners } from "./people.js";
import { Posted } from "./posted.js";
import { hasUnsignedCommits, listLandedHeads, listOpenHeads } from "./pulls.js";
import { causeOfRefusal } from "./refusals.js";
import { reportOnCommit } from "./report.js";
import { readReviews } from "./reviews.js";
import type { KnownRules } from "./rules.js";
import { type Api, pullOf, subjectOf } from "./shapes.js";

const QUEUE_PREFIX = "gh-readonly-queue/";
/** These pass by themselves. */
const TRY_AGAIN = /base branch was modified|merge already in progress/i;

export function gitHubForge(api: Api, db: Db, repositoryId: string, rules: KnownRules): Forge {
  const { octokit, repo } = api;
  const postedOn = (commit: string): Promise<Posted> => Posted.load(db, { repositoryId, subject: `commit/${commit}` });
  return {
    readRules: (branch, options) => rules.read(api, branch, options?.afresh ?? false),
    readReviews: (subject) => readReviews(api, subject),
    readCodeOwners: (git, tip, paths) => readCodeOwners(api, git, tip, paths),
    hasUnsignedCommits: (subject) => hasUnsignedCommits(api, subject),
    readChecks: (commit, wanted) => readChecks(api, commit, wanted),
    readDisabledWorkflows: () => readDisabledWorkflows(api),
    listLandedHeads: (target) => listLandedHeads(api, target),
    listOpenHeads: (target) => listOpenHeads(api, target),
    showsOwnPass: (commit) => showsOwnPass(api, commit),
    merge: (subject, request) => merge(api, subject, request),
    retarget: (subject, base) =>
      octokit.pulls.update({ ...repo, pull_number: pullOf(subject), base }).then(
        () => true,
        (error: unknown) => (hasStatus(error, 422) ? false : Promise.reject(error)),
      ),
    close: async (subject) =>
      void (await octokit.pulls.update({ ...repo, pull_number: pullOf(subject), state: "closed" })),
    async listQueueBranches() {
      const { data } = await octokit.git.listMatchingRefs({ ...repo, ref: `heads/${QUEUE_PREFIX}` });
      return data.map(({ ref }) => branchNameOf(ref));
    },
    async readQueueGroup(branch) {
      const group = await readQueueGroup(api, branch);
      return group && !(await postedOn(group.commit)).shows("check") ? group : undefined;
    },
    reportOnCommit: async (commit, run) => reportOnCommit(api, await postedOn(commit), commit, run),
  };
}

async function merge(
  { octokit, repo }: Api,
  subject: string,
  { head, strategy, title, body }: HostMerge,
): Promise<PushResult> {
  const message = { commit_title: title, commit_message: body.trim() };
  try {
    await octokit.pulls.merge({ ...repo, pull_number: pullOf(subject), sha: head, merge_method: strategy, ...message });
    return { kind: "accepted" };
  } catch (error) {
    const reason = errorText(error)
      .replace(/ - https:\/\/\S+$/, "")
      .trim();
    const isRefused = [403, 405, 422].includes(statusOf(error)) && !TRY_AGAIN.test(reason);
    return isRefused ? { kind: "refused", reason, cause: causeOfRefusal(reason) } : { kind: "failed", reason };
  }
}

/** The branch's name holds the pull request and the commit that it was merged onto, so a lost event loses nothing. */
async function readQueueGroup({ octokit, repo }: Api, branch: string): Promise<QueueGroup | undefined> {
  const [, pull, base] = /\/pr-(\d+)-([0-9a-f]{40,64})$/.exec(branch) ?? [];
  if (!branch.startsWith(QUEUE_PREFIX) || base === undefined) return undefined;
  const ref = await octokit.git.getRef({ ...repo, ref: `heads/${branch}` }).catch(undefinedIfMissing);
  return ref && { subject: subjectOf(Number(pull)), base, commit: ref.data.object.sha };
}
