import { hash } from "node:crypto";
import { z } from "zod";
import { isFixed, type RuleName } from "./rules.js";

const placeSchema = z.object({ path: z.string(), line: z.int(), endLine: z.int().optional() });

/** A commit on the target that a finding comes from. */
const causeSchema = z.object({
  commit: z.string(),
  pull: z.int().optional(),
  title: z.string().optional(),
  path: z.string().optional(),
  line: z.int().optional(),
});

export const acceptanceSchema = z.object({ finding: z.string(), by: z.string(), at: z.string(), reason: z.string() });

/** The first lines that each side has in one conflict, which starts at `line`. */
const conflictLinesSchema = z.object({ line: z.int(), target: z.array(z.string()), head: z.array(z.string()) });

export const findingSchema = z.object({
  id: z.string(),
  // A later version may add rules.
  rule: z.string() as z.ZodType<RuleName>,
  severity: z.enum(["block", "warn"]),
  /** `path`, `line` and `endLine` refer to the merged tree. */
  ...placeSchema.partial().shape,
  symbol: z.string().optional(),
  /** Plain text, in which backticks mark code. So is `next`. */
  message: z.string(),
  next: z.string(),
  causes: z.array(causeSchema),
  /** Further places in the merged tree that the same cause breaks. */
  alsoAt: z.array(placeSchema).optional(),
  /** Where the finding sits in the head's own files. */
  inHead: z.array(placeSchema).optional(),
  /** For a text conflict. */
  sides: z.array(conflictLinesSchema).optional(),
  accepted: acceptanceSchema.omit({ finding: true }).optional(),
});

export const verdictSchema = z.object({
  schema: z.literal("verdict/v1"),
  outcome: z.enum(["clear", "blocked"]),
  /** Null when the two sides share no history. */
  base: z.string().nullable(),
  target: z.string(),
  head: z.string(),
  /** Null while a text conflict remains. It holds the files that were settled. */
  tree: z.string().nullable(),
  findings: z.array(findingSchema),
  unchecked: z.array(z.object({ path: z.string(), reason: z.string() })),
  /** The text conflicts that the Guard settled. `line` is in the merged tree. */
  resolved: z.array(z.object({ path: z.string(), line: z.int(), how: z.string() })).default([]),
});

export type Place = z.infer<typeof placeSchema>;
export type Cause = z.infer<typeof causeSchema>;
export type Acceptance = z.infer<typeof acceptanceSchema>;
export type ConflictLines = z.infer<typeof conflictLinesSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Unchecked = Verdict["unchecked"][number];
export type Resolution = Verdict["resolved"][number];

export function findingId(...identity: (string | undefined)[]): string {
  return hash("sha256", JSON.stringify(identity)).slice(0, 8);
}

export function blocks(finding: Finding): boolean {
  return finding.severity === "block";
}

export function verdictOf(parts: Omit<Verdict, "schema" | "outcome" | "resolved"> & Partial<Verdict>): Verdict {
  const { base, target, head, tree, unchecked, resolved = [] } = parts;
  const findings = parts.findings.toSorted((a, b) => Number(blocks(b)) - Number(blocks(a)));
  const outcome = findings.some(blocks) ? "blocked" : "clear";
  return { schema: "verdict/v1", outcome, base, target, head, tree, findings, unchecked, resolved };
}

/** An accepted finding stays in the verdict, as a warning that says who accepted it. */
export function withAcceptances(verdict: Verdict, acceptances: Acceptance[]): Verdict {
  const findings = verdict.findings.map((finding): Finding => {
    const acceptance = acceptances.findLast((candidate) => candidate.finding === finding.id);
    if (!acceptance || isFixed(finding.rule)) return finding;
    const { by, at, reason } = acceptance;
    return { ...finding, severity: "warn", accepted: { by, at, reason } };
  });
  return verdictOf({ ...verdict, findings });
}
