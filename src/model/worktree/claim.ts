import { z } from "zod";

/** The system reuses pids, so the start time is needed to identify a process. */
const processSchema = z.object({ pid: z.number(), started: z.string() });

export const claimSchema = z.object({
  id: z.string(),
  purpose: z.enum(["run", "create", "setup", "adopt", "rebase", "cleanup"]),
  runId: z.string().optional(),
  takenAt: z.string(),
  /** The holder, and for a run its command too. */
  processes: z.array(processSchema),
  /** The boot and the pid namespace in which those pids mean something. */
  boot: z.string(),
  namespace: z.string(),
});

export type Claim = z.infer<typeof claimSchema>;
export type ProcessIdentity = z.infer<typeof processSchema>;

/** A run's ids reach its command, and whatever that starts, through the environment. */
export function isCallersRun(claim: Claim, env: Record<string, string | undefined>): boolean {
  return claim.purpose === "run" && claim.runId === env.GUARD_RUN_ID && claim.id === env.GUARD_CLAIM_ID;
}
