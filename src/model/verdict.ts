import { createHash } from "node:crypto";
import { isFixed, type RuleName, type Severity } from "./rules.js";

/** A commit on the target that a finding comes from. */
export interface Cause {
  commit: string;
  pull?: number;
  title?: string;
  path?: string;
  line?: number;
}

export interface Place {
  path: string;
  line: number;
  endLine?: number;
}

export interface Acceptance {
  finding: string;
  by: string;
  at: string;
  reason: string;
}

/** The first lines that each side has in one conflict, which starts at `line`. */
export interface ConflictLines {
  line: number;
  target: string[];
  head: string[];
}

export interface Finding {
  id: string;
  rule: RuleName;
  severity: Severity;
  /** `path`, `line` and `endLine` refer to the merged tree. */
  path?: string;
  line?: number;
  endLine?: number;
  symbol?: string;
  /** Plain text, in which backticks mark code. So is `next`. */
  message: string;
  causes: Cause[];
  next: string;
  /** Further places in the merged tree that the same cause breaks. */
  alsoAt?: Place[];
  /** Where the finding sits in the head's own files. */
  inHead?: Place[];
  /** For a text conflict. */
  sides?: ConflictLines[];
  accepted?: Omit<Acceptance, "finding">;
}

export interface Unchecked {
  path: string;
  reason: string;
}

/** A text conflict that the Guard settled. `line` is in the merged tree. */
export interface Resolution {
  path: string;
  line: number;
  how: string;
}

export interface Verdict {
  schema: "verdict/v1";
  outcome: "clear" | "blocked";
  /** Null when the two sides share no history. */
  base: string | null;
  target: string;
  head: string;
  /** Null while a text conflict remains. It holds the files that were settled. */
  tree: string | null;
  findings: Finding[];
  unchecked: Unchecked[];
  resolved: Resolution[];
}

export function findingId(...identity: (string | undefined)[]): string {
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 8);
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
