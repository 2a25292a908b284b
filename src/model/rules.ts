export type Severity = "block" | "warn";
export type RuleLevel = Severity | "off";

/** With one of these there is nothing sound to land, so neither a setting nor an acceptance lifts it. */
export const FIXED_RULES = ["text-conflict", "unrelated-history", "bad-settings"] as const;

export const DEFAULT_LEVELS = {
  "target-rewritten": "block",
  "type-conflict": "block",
  "type-error": "block",
  "broken-reference": "block",
  "silent-revert": "block",
  "partial-reland": "warn",
  "duplicate-key": "block",
  "broken-lockfile": "block",
  "migration-collision": "block",
  "conflict-marker": "block",
  "stray-gitlink": "block",
  "stray-symlink": "block",
  "case-collision": "block",
  "released-section": "warn",
  "same-version": "warn",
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

export const FOUND_WHEN: Record<RuleName, string> = {
  "text-conflict": "git cannot merge a file, and the Guard cannot settle the conflict.",
  "unrelated-history": "The branch and the target have no common ancestor.",
  "bad-settings": "The settings file is invalid, or the merge makes it so.",
  "target-rewritten": "The branch holds commits that were removed from the target.",
  "type-conflict": "The merge has a TypeScript error that neither side has alone.",
  "type-error": "The branch brings a TypeScript error of its own, which the target lacks.",
  "broken-reference": "Outside TypeScript, one side uses what the other removed or changed, or both define one name.",
  "silent-revert": "The branch undoes recently landed work without saying so.",
  "partial-reland": "A branch that landed and was reverted comes back with only its newer commits.",
  "duplicate-key": "The merge repeats a JSON, YAML or TOML key, or breaks the syntax.",
  "broken-lockfile": "The merged lock file or workspace lacks an entry, or no longer meets a manifest's range.",
  "migration-collision": "Both sides took one migration number, or one place in the order.",
  "conflict-marker": "The branch adds an unresolved conflict to a file.",
  "stray-gitlink": "The branch adds a nested repository that .gitmodules does not list.",
  "stray-symlink": "The branch adds a link that leads out of the repository.",
  "case-collision": "The merge has two paths that differ only in letter case or Unicode form.",
  "released-section": "The branch's changelog entry falls into a section that the target has released since.",
  "same-version": "Both sides gave one package the same new version.",
  "declared-dependency": "Something that the branch declares a dependency on has changed on the target.",
  "reserved-dependency": "The branch changes what other live work declares a dependency on.",
  "inferred-dependency": "The branch newly uses a symbol whose definition changed on the target.",
  "same-symbol": "Both sides edited one function or member, on different lines.",
  overlap: "Other open work declares or touches the same files or symbols.",
  "bad-declaration": "The branch's declaration cannot be read.",
  "unknown-name": "The declaration names something that the repository lacks.",
  "analysis-incomplete": "The analysis hit a limit, crashed, or could not get a package.",
};

export function isFixed(rule: RuleName): rule is FixedRule {
  return FIXED_RULES.some((fixed) => fixed === rule);
}

export function levelOf(rule: RuleName, levels: RuleLevels): RuleLevel {
  return isFixed(rule) ? "block" : (levels[rule] ?? DEFAULT_LEVELS[rule]);
}
