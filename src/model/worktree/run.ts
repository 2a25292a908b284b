import { z } from "zod";
import { manifestSchema } from "./manifest.js";

export const runSchema = z.object({
  id: z.string(),
  manifestId: z.string(),
  claimId: z.string(),
  /** Without its arguments, which may hold secrets. */
  program: z.string(),
  base: manifestSchema.shape.base,
  launchHead: z.string(),
  /** The files that were already changed. A fingerprint is null for a path that holds no file. */
  changedAtLaunch: z.array(z.object({ path: z.string(), fingerprint: z.string().nullable() })),
  startedAt: z.string(),
  /** Both stay null for a run that was killed outright. */
  endedAt: z.string().nullable(),
  exitCode: z.number().nullable(),
});

export type Run = z.infer<typeof runSchema>;
