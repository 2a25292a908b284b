import type { LandingMethod, RuleViolation } from "../model/landing-method.js";
import { WHERE_TO_SET } from "./settings.js";
import { code, listed } from "./text.js";

const UNKNOWN_BYPASS = "GitHub does not tell whether the App may bypass that, so the Guard does not try.";
const SIGN = "Sign each of the branch's commits, and push.";

/** What is in the way, and the least change that clears it. */
export function violationAdvice(violations: RuleViolation[], methods: LandingMethod[]): string {
  return `${misfitReasons(violations)} ${misfitFix(violations, methods)}`;
}

export function misfitReasons(violations: RuleViolation[]): string {
  const reasons = violations.map((violation) => `${violation.source} ${demandOf(violation)}.`);
  const doubt = violations.some(({ isBypassUnknown }) => isBypassUnknown) ? [UNKNOWN_BYPASS] : [];
  return [...new Set(reasons), ...doubt].join(" ");
}

export function misfitFix(violations: RuleViolation[], [best]: LandingMethod[]): string {
  if (!best || violations.every(({ kind }) => kind === "unsigned"))
    return [...new Set(violations.map(remedyOf))].join(" ");
  const isBehind = violations.every(({ kind }) => kind === "behind");
  const byHand = isBehind ? " Or merge the target into the branch, and push." : "";
  const signing = violations.some(({ kind }) => kind === "signatures" || kind === "unsigned") ? ` ${SIGN}` : "";
  return `Set ${wayInWords(best)} ${WHERE_TO_SET}.${byHand}${signing}`;
}

export function wayInWords({ strategy, land_via, test_merge }: LandingMethod): string {
  const lines = [`strategy: ${strategy}`, `land_via: ${land_via}`, ...(test_merge ? ["test_merge: true"] : [])];
  return listed(lines.map(code));
}

function demandOf({ kind, name = "", isBypassUnknown }: RuleViolation): string {
  return {
    locked: "locks the target",
    "merge-queue": "requires GitHub's merge queue",
    restricted: "lets only listed actors update the target",
    unreadable: "applies, and the App may not read it",
    unenforceable: `has the rule ${code(name)}, which ${isBypassUnknown ? "" : "the App would bypass and "}the Guard cannot check`,
    strategy: "does not allow this `strategy`",
    "linear-history": "forbids merge commits",
    signatures: "requires signed commits, and the Guard has no key to sign with",
    unsigned: "requires signed commits, and this branch has unsigned ones",
    "pull-request": "requires a pull request, and a pushed squash does not count as one",
    "unchecked-push": "requires checks, which a pushed merge or squash has not passed",
    behind: "requires checks on a branch that is up to date",
  }[kind];
}

/** For when no setting alone would do. */
function remedyOf({ kind, isBypassUnknown }: RuleViolation): string {
  if (isBypassUnknown) return `Lift that rule, or set \`mode: check-only\` ${WHERE_TO_SET} and merge through GitHub.`;
  const bypass = "Add the App to that rule's bypass list; the Guard still enforces its reviews and checks.";
  return {
    locked: "Unlock the branch.",
    "merge-queue": `Set \`mode: check-only\` ${WHERE_TO_SET}, and require the Integration Guard check, or remove the queue.`,
    restricted: "Add the App to those who may push, or to that rule's bypass list.",
    unreadable: "Grant the App read access to Administration.",
    unenforceable: "Move that rule to a ruleset that the App does not bypass.",
    strategy: "Allow merge commits or squash merging, and set `strategy` to match.",
    "linear-history": "Allow squash merging, and set `strategy: squash`.",
    signatures: "Set `land_via: api`, so that GitHub signs.",
    unsigned: SIGN,
    "pull-request": bypass,
    "unchecked-push": `Set \`test_merge: true\`, or \`land_via: api\`.`,
    behind: "Merge the target into the branch, and push.",
  }[kind];
}
