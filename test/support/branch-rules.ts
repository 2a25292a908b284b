import type { MergeMethod, ProtectionInput, RuleInput, RulesetInput } from "../sandbox/rules/schemas.js";
import type { Repo } from "./repo.js";

type ParametersOf<T> = Extract<RuleInput, { type: T }> extends { parameters?: infer P } ? P : never;

/** Rules for `addRuleset`. */
export const rules = {
  pullRequest: (parameters: ParametersOf<"pull_request"> = {}): RuleInput => ({ type: "pull_request", parameters }),
  approvals: (count = 1) => rules.pullRequest({ required_approving_review_count: count }),
  mergeMethods: (...methods: MergeMethod[]) => rules.pullRequest({ allowed_merge_methods: methods }),
  checks: (names: string[], { strict = false, appId }: { strict?: boolean; appId?: number } = {}): RuleInput => ({
    type: "required_status_checks",
    parameters: {
      required_status_checks: names.map((context) => ({ context, integration_id: appId })),
      strict_required_status_checks_policy: strict,
    },
  }),
  mergeQueue: (method: "MERGE" | "SQUASH" | "REBASE" = "MERGE"): RuleInput => ({
    type: "merge_queue",
    parameters: { merge_method: method },
  }),
  linearHistory: { type: "required_linear_history" },
  signedCommits: { type: "required_signatures" },
  restrictUpdates: { type: "update" },
  restrictCreations: { type: "creation" },
  restrictDeletions: { type: "deletion" },
  noForcePushes: { type: "non_fast_forward" },
} as const;

export interface RulesetOptions extends Partial<RulesetInput> {
  /** Branch names or patterns. By default, the default branch. */
  branches?: string[];
  guardBypass?: "always" | "pull_request" | "exempt";
  /** Lets the admin, and so `repo.pushToMain`, past the rules. */
  adminBypass?: boolean;
}

let rulesetCount = 0;

/** Returns the ruleset's id. */
export async function addRuleset(repo: Repo, list: RuleInput[], options: RulesetOptions = {}): Promise<number> {
  const { branches, guardBypass, adminBypass, ...fields } = options;
  const include = branches?.map((branch) => `refs/heads/${branch}`) ?? ["~DEFAULT_BRANCH"];
  const guard = { actor_type: "Integration", actor_id: repo.sandbox.appIds.guard, bypass_mode: guardBypass };
  const admin = { actor_type: "RepositoryRole", actor_id: 5, bypass_mode: "always" };
  const { data } = await repo.as().request(`POST /repos/${repo.name}/rulesets`, {
    name: `Ruleset ${++rulesetCount}`,
    enforcement: "active",
    conditions: { ref_name: { include, exclude: [] } },
    bypass_actors: [...(guardBypass ? [guard] : []), ...(adminBypass ? [admin] : [])],
    rules: list,
    ...fields,
  });
  return data.id;
}

export async function removeRuleset(repo: Repo, id: number) {
  await repo.as().repos.deleteRepoRuleset({ ...repo.address, ruleset_id: id });
}

/** Classic protection, in the REST API's own fields. The admin is exempt unless `enforce_admins` is set. */
export async function protect(
  repo: Repo,
  { signedCommits, ...fields }: Partial<ProtectionInput> & { signedCommits?: boolean } = {},
  branch = "main",
) {
  const none = {
    required_status_checks: null,
    enforce_admins: false,
    required_pull_request_reviews: null,
    restrictions: null,
  };
  await repo
    .as()
    .request(`PUT /repos/${repo.name}/branches/${encodeURIComponent(branch)}/protection`, { ...none, ...fields });
  if (signedCommits) await repo.as().repos.createCommitSignatureProtection({ ...repo.address, branch });
}

export async function unprotect(repo: Repo, branch = "main") {
  await repo.as().repos.deleteBranchProtection({ ...repo.address, branch });
}

export async function allowMergeMethods(repo: Repo, ...methods: MergeMethod[]) {
  await repo.as().repos.update({
    ...repo.address,
    allow_merge_commit: methods.includes("merge"),
    allow_squash_merge: methods.includes("squash"),
    allow_rebase_merge: methods.includes("rebase"),
  });
}
