import { z } from "zod";
import { blockerSchema } from "./blocker.js";
import { overrideSchema } from "./manifest.js";

export const cleanupSchema = z.object({
  branch: z.string(),
  path: z.string(),
  /** Also true when an earlier command removed it. */
  removed: z.boolean(),
  /** What stands in the way. An override moves the ones that it passes to `bypassed`. */
  blockers: z.array(blockerSchema),
  bypassed: z.array(blockerSchema),
  /** The ignored files and folders that go with the worktree. */
  ignored: z.array(z.string()),
  override: overrideSchema.optional(),
  savedRefs: z.array(z.string()),
  keptFolders: z.array(z.string()),
});

export type Cleanup = z.infer<typeof cleanupSchema>;
