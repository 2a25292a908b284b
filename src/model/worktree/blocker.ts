import { z } from "zod";

const FIXED = ["active-run", "active-lease", "manifest-mismatch", "branch-mismatch"] as const;
const OVERRIDABLE = [
  "dirty",
  "untracked",
  "unpushed",
  "unmerged",
  "external-hold",
  "worktree-missing",
  "inspection-failed",
] as const;

export const blockerCodeSchema = z.enum([...FIXED, ...OVERRIDABLE]);
export const blockerSchema = z.object({ code: blockerCodeSchema, message: z.string(), overridable: z.boolean() });

export type BlockerCode = z.infer<typeof blockerCodeSchema>;
export type Blocker = z.infer<typeof blockerSchema>;

export function blocker(code: BlockerCode, message: string): Blocker {
  return { code, message, overridable: OVERRIDABLE.some((overridable) => overridable === code) };
}
