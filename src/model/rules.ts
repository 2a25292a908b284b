export type Severity = "block" | "warn";
export type RuleLevel = Severity | "off";

/** With one of these there is nothing sound to land, so neither a setting nor an acceptance lifts it. */
export const FIXED_RULES = ["text-conflict", "unrelated-history", "bad-settings"] as const;

export const DEFAULT_LEVELS = {
  "target-rewritten": "block",
  "type-conflict": "block",
  "silent-revert": "block",
  "partial-reland": "warn",
  "duplicate-key": "block",
  "broken-lockfile": "block",
  "migration-collision": "block",
  "conflict-marker": "block",
  "stray-gitlink": "block",
  "declared-dependency": "block",
  "reserved-dependency": "warn",
  "inferred-dependency": "warn",
  "same-symbol": "warn",
  overlap: "warn",
  "bad-declaration": "block",
  "unknown-name": "warn",
  "analysis-incomplete": "block",
} as const satisfies Record<string, Severity>;

export type FixedRule = (typeof FIXED_RULES)[number];
export type AdjustableRule = keyof typeof DEFAULT_LEVELS;
export type RuleName = FixedRule | AdjustableRule;
export type RuleLevels = Partial<Record<RuleName, RuleLevel>>;

export function isFixed(rule: RuleName): rule is FixedRule {
  return FIXED_RULES.some((fixed) => fixed === rule);
}

export function levelOf(rule: RuleName, levels: RuleLevels): RuleLevel {
  return isFixed(rule) ? "block" : (levels[rule] ?? DEFAULT_LEVELS[rule]);
}
