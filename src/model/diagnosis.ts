// What `doctor` finds, as plain data.
import type { BranchRule } from "./branch-rules.js";
import {
  allowedMethods,
  BEST_SHAPE,
  type LandingMethod,
  methodOf,
  type RuleViolation,
  violationsOf,
  WORST_SHAPE,
} from "./landing-method.js";

export interface Remark {
  topic:
    | "git"
    | "database"
    | "queue"
    | "github"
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

/** Whether the branch rules would accept a landing that has its checks and reviews. `--json` prints these keys. */
export interface Prospect {
  target: string;
  way: LandingMethod;
  /** `sometimes` is for branches that are up to date, or signed. */
  lands: "always" | "sometimes" | "never";
  misfits: RuleViolation[];
  /** Those that would always do, best first. */
  ways: LandingMethod[];
  rules: BranchRule[];
}

export interface Diagnosis {
  /** Whether nothing failed. */
  ok: boolean;
  remarks: Remark[];
  targets: Prospect[];
}

export function prospectOf(target: string, rules: BranchRule[], method: LandingMethod): Prospect {
  const violations = violationsOf(rules, method, WORST_SHAPE);
  const lands =
    violations.length === 0 ? "always" : violationsOf(rules, method, BEST_SHAPE).length === 0 ? "sometimes" : "never";
  return { target, way: methodOf(method), lands, misfits: violations, ways: allowedMethods(rules, method), rules };
}

export function diagnosisOf(remarks: Remark[], targets: Prospect[] = []): Diagnosis {
  return { ok: remarks.every(({ status }) => status !== "fail"), remarks, targets };
}
