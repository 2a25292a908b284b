import { z } from "zod";

const MERGE_METHODS = ["merge", "squash", "rebase"] as const;
export type MergeMethod = (typeof MERGE_METHODS)[number];

/** Stored and served, but not enforced. */
const INERT_RULES = [
  "required_deployments",
  "commit_message_pattern",
  "commit_author_email_pattern",
  "committer_email_pattern",
  "branch_name_pattern",
  "tag_name_pattern",
  "workflows",
  "code_scanning",
  "code_quality",
  "code_coverage",
  "copilot_code_review",
  "license_compliance_scanning",
  "file_path_restriction",
  "max_file_path_length",
  "file_extension_restriction",
  "max_file_size",
] as const;

const off = z.boolean().default(false);

const reviewParameters = z.looseObject({
  required_approving_review_count: z.int().min(0).max(10).default(0),
  dismiss_stale_reviews_on_push: off,
  require_code_owner_review: off,
  require_last_push_approval: off,
  required_review_thread_resolution: off,
  allowed_merge_methods: z
    .array(z.enum(MERGE_METHODS))
    .min(1)
    .default([...MERGE_METHODS]),
});

const checkParameters = z.object({
  required_status_checks: z
    .array(
      z.object({
        context: z.string().min(1),
        integration_id: z
          .int()
          .nullish()
          .transform((id) => id ?? undefined),
      }),
    )
    .default([]),
  strict_required_status_checks_policy: off,
  do_not_enforce_on_create: off,
});

const queueParameters = z.object({
  merge_method: z.enum(["MERGE", "SQUASH", "REBASE"]).default("MERGE"),
  grouping_strategy: z.enum(["ALLGREEN", "HEADGREEN"]).default("ALLGREEN"),
  check_response_timeout_minutes: z.int().default(60),
  max_entries_to_build: z.int().default(5),
  max_entries_to_merge: z.int().default(5),
  min_entries_to_merge: z.int().default(1),
  min_entries_to_merge_wait_minutes: z.int().default(5),
});

const rule = z.discriminatedUnion("type", [
  z.object({
    type: z.enum(["creation", "deletion", "non_fast_forward", "required_linear_history", "required_signatures"]),
  }),
  z.object({ type: z.literal("update"), parameters: z.object({ update_allows_fetch_and_merge: off }).optional() }),
  z.object({ type: z.literal("pull_request"), parameters: reviewParameters.prefault({}) }),
  z.object({ type: z.literal("required_status_checks"), parameters: checkParameters.prefault({}) }),
  z.object({ type: z.literal("merge_queue"), parameters: queueParameters.prefault({}) }),
  z.object({ type: z.enum(INERT_RULES), parameters: z.looseObject({}).optional() }),
]);

const bypassActor = z.object({
  actor_id: z.int().nullable().default(null),
  actor_type: z.enum(["Integration", "OrganizationAdmin", "RepositoryRole", "Team", "DeployKey", "User"]),
  bypass_mode: z.enum(["always", "pull_request", "exempt"]).default("always"),
});

const patterns = z.array(z.string()).default([]);

export const rulesetInput = z.object({
  name: z.string().min(1),
  target: z.enum(["branch", "tag", "push"]).default("branch"),
  enforcement: z.enum(["disabled", "active", "evaluate"]),
  bypass_actors: z.array(bypassActor).default([]),
  conditions: z.object({ ref_name: z.object({ include: patterns, exclude: patterns }).prefault({}) }).prefault({}),
  rules: z.array(rule).default([]),
});

const allowList = z.object({ users: patterns, teams: patterns, apps: patterns });
const nullableOff = z.boolean().nullish().transform(Boolean);

/** As on GitHub, the first four keys must be there, if only as null. */
export const protectionInput = z.object({
  required_status_checks: z
    .object({
      strict: z.boolean(),
      contexts: patterns,
      checks: z.array(z.object({ context: z.string(), app_id: z.int().nullish() })).default([]),
    })
    .nullable(),
  enforce_admins: z.boolean().nullable().transform(Boolean),
  required_pull_request_reviews: z
    .object({
      dismiss_stale_reviews: off,
      require_code_owner_reviews: off,
      require_last_push_approval: off,
      required_approving_review_count: z.int().min(0).max(6).default(1),
      bypass_pull_request_allowances: allowList.optional(),
    })
    .nullable(),
  restrictions: allowList.nullable(),
  required_linear_history: off,
  allow_force_pushes: nullableOff,
  allow_deletions: off,
  block_creations: off,
  required_conversation_resolution: off,
  lock_branch: off,
  allow_fork_syncing: off,
});

export type Rule = z.infer<typeof rule>;
export type RuleInput = z.input<typeof rule>;
export type ReviewRule = z.infer<typeof reviewParameters>;
export type CheckRule = z.infer<typeof checkParameters>;
export type BypassActor = z.infer<typeof bypassActor>;
export type AllowList = z.infer<typeof allowList>;
export type RulesetInput = z.input<typeof rulesetInput>;
export type ProtectionInput = z.input<typeof protectionInput>;
export type Ruleset = z.infer<typeof rulesetInput> & { id: number; createdAt: string; updatedAt: string };
export type Protection = z.infer<typeof protectionInput> & { id: number; required_signatures: boolean };
