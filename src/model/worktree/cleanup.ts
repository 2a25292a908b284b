import { z } from "zod";
import { blockerSchema } from "./blocker.js";
import { overrideSchema } from "./manifest.js";

/** The ignored files and folders that are moved aside, since they may exist nowhere else. */
const keptSchema = z.object({ paths: z.array(z.string()), bytes: z.number() });

/** What became of a managed worktree after its branch landed. */
export const cleanupAfterLandingSchema = z.object({
  path: z.string(),
  removed: z.boolean(),
  /** Why the folder stays. */
  reason: z.string().optional(),
  /** Both are present where something was kept. */
  keptFolders: z.array(z.string()).optional(),
  kept: keptSchema.optional(),
});

export const cleanupSchema = z.object({
  branch: z.string(),
  path: z.string(),
  /** Also true when an earlier command removed it. */
  removed: z.boolean(),
  /** What stands in the way. An override moves the ones that it passes to `bypassed`. */
  blockers: z.array(blockerSchema),
  bypassed: z.array(blockerSchema),
  /** All ignored files and folders. Those that are not `kept` are deleted. */
  ignored: z.array(z.string()),
  kept: keptSchema,
  override: overrideSchema.optional(),
  savedRefs: z.array(z.string()),
  keptFolders: z.array(z.string()),
});

export type Cleanup = z.infer<typeof cleanupSchema>;
export type Kept = z.infer<typeof keptSchema>;
export type CleanupAfterLanding = z.infer<typeof cleanupAfterLandingSchema>;

export interface KeptFolder {
  path: string;
  bytes: number;
}
