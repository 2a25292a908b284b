// What `doctor` finds, as plain data.
import type { BranchRule } from "./branch-rules.js";
import { BEST_SHAPE, type Misfit, misfitsOf, openWays, type Way, WORST_SHAPE, wayOf } from "./ways.js";

export interface Remark {
  topic:
    | "git"
    | "database"
    | "queue"
    | "credentials"
    | "permissions"
    | "events"
    | "installation"
    | "settings"
    | "target"
    | "pause";
  status: "ok" | "warn" | "fail";
  /** Plain text, in which backticks mark code. So is `fix`. */
  message: string;
  fix?: string;
}

/** Whether the branch rules would accept a landing that has its checks and reviews. */
export interface Prospect {
  target: string;
  way: Way;
  /** `sometimes` is for branches that are up to date, or signed. */
  lands: "always" | "sometimes" | "never";
  misfits: Misfit[];
  /** Those that would always do, best first. */
  ways: Way[];
  rules: BranchRule[];
}

export interface Diagnosis {
  /** Whether nothing failed. */
  ok: boolean;
  remarks: Remark[];
  targets: Prospect[];
}

export function prospectOf(target: string, rules: BranchRule[], way: Way): Prospect {
  const misfits = misfitsOf(rules, way, WORST_SHAPE);
  const lands =
    misfits.length === 0 ? "always" : misfitsOf(rules, way, BEST_SHAPE).length === 0 ? "sometimes" : "never";
  return { target, way: wayOf(way), lands, misfits, ways: openWays(rules, way), rules };
}

export function diagnosisOf(remarks: Remark[], targets: Prospect[] = []): Diagnosis {
  return { ok: remarks.every(({ status }) => status !== "fail"), remarks, targets };
}
