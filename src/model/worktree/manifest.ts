import { z } from "zod";
import { blockerCodeSchema } from "./blocker.js";

const baseSchema = z.object({
  branch: z.string(),
  commit: z.string(),
  /** `local` where there is no remote; `stale` when someone accepted a failed fetch. */
  source: z.enum(["fetched", "local", "stale", "adopted"]),
});

const remoteSchema = z.object({ name: z.string(), url: z.string() });

export const overrideSchema = z.object({
  kind: z.enum(["stale-base", "forced-cleanup"]),
  reason: z.string(),
  actor: z.string(),
  at: z.string(),
  /** Why the fetch failed. */
  diagnostic: z.string().optional(),
  bypassed: z.array(blockerCodeSchema).optional(),
});

const asideSchema = z.object({ to: z.string(), paths: z.array(z.string()) });

export const manifestSchema = z.object({
  schema: z.literal("worktree-manifest/v1"),
  id: z.string(),
  branch: z.string(),
  path: z.string(),
  /** The worktree's own git directory. Null until git has made it. */
  gitDir: z.string().nullable(),
  remote: remoteSchema.nullable(),
  base: baseSchema,
  /** Nobody named the base: it stands for the remote's default branch, which may change. */
  followsDefault: z.boolean().optional(),
  /** The head that the remote's branch of the same name had, where the new branch continues that one. */
  continues: z.string().optional(),
  createdBy: z.string(),
  createdAt: z.string(),
  /** Each stage is stored before its side effects. Only `ready` and `removed` are at rest. */
  stage: z.enum(["creating", "recording", "ready", "rebasing", "removing", "deleting", "removed"]),
  error: z.string().nullable(),
  /** Absent where the Guard has never set the worktree up. `error` says why a set-up failed. */
  setUp: z.enum(["unfinished", "done", "failed"]).optional(),
  /** Its `GUARD_PORT`. */
  port: z.int().optional(),
  overrides: z.array(overrideSchema),
  /** The latest rebase: the head before it, and its exact base. */
  rebase: z.object({ from: z.string(), onto: baseSchema }).optional(),
  landed: z.object({ head: z.string(), commit: z.string() }).optional(),
  savedRefs: z.array(z.string()),
  /** Where files went that no ref could or should hold. */
  keptFolders: z.array(z.string()),
  /** Where a removal moves the folder first, and whether it stays there. If not, `aside` is moved out of it. */
  removal: z.object({ movedTo: z.string(), keeps: z.boolean(), aside: asideSchema.optional() }).optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Aside = z.infer<typeof asideSchema>;
export type Base = Manifest["base"];
export type NamedRemote = z.infer<typeof remoteSchema>;
export type Override = z.infer<typeof overrideSchema>;
export type Stage = Manifest["stage"];

/** A stored row. `manifest` is null when it cannot be read. */
export interface WorktreeRecord {
  id: string;
  branch: string;
  path: string;
  isRetired: boolean;
  manifest: Manifest | null;
}

export interface Refusal {
  refused:
    | "branch-taken"
    | "path-taken"
    | "not-adoptable"
    | "claimed"
    | "unfinished"
    | "mismatch"
    | "not-clean"
    | "conflict";
  message: string;
}

export function isRefusal(outcome: object): outcome is Refusal {
  return "refused" in outcome;
}

export function isBeingCreated({ stage }: Manifest): boolean {
  return stage === "creating" || stage === "recording";
}
