import { z } from "zod";

/** What `PATCH /repos/{owner}/{repo}` sets, with a new repository's values. */
export const repositorySettings = z.object({
  archived: z.boolean().default(false),
  description: z.string().nullable().default(null),
  allow_merge_commit: z.boolean().default(true),
  allow_squash_merge: z.boolean().default(true),
  allow_rebase_merge: z.boolean().default(true),
  allow_auto_merge: z.boolean().default(false),
  allow_update_branch: z.boolean().default(false),
  delete_branch_on_merge: z.boolean().default(false),
  squash_merge_commit_title: z.enum(["PR_TITLE", "COMMIT_OR_PR_TITLE"]).default("COMMIT_OR_PR_TITLE"),
  squash_merge_commit_message: z.enum(["PR_BODY", "COMMIT_MESSAGES", "BLANK"]).default("COMMIT_MESSAGES"),
  merge_commit_title: z.enum(["PR_TITLE", "MERGE_MESSAGE"]).default("MERGE_MESSAGE"),
  merge_commit_message: z.enum(["PR_BODY", "PR_TITLE", "BLANK"]).default("PR_TITLE"),
});

export type RepositorySettings = z.infer<typeof repositorySettings>;
