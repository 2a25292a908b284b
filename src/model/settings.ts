import { z } from "zod";
import { covers } from "./declarations/patterns.js";
import { type AdjustableRule, DEFAULT_LEVELS, FIXED_RULES, FOUND_WHEN, type RuleName } from "./rules.js";

export const SETTINGS_PATH = ".github/integration-guard.yml";
export const SETTINGS_LIMIT_BYTES = 64 * 1024;

// What git refuses in a branch name. It also keeps globs and refspec syntax out of every fetch and push.
const NOT_A_BRANCH = /[\s\p{Cc}~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^\/|[/.]$/u;

const AGENT_PREFIXES = ["agent/", "agents/", "claude/", "codex/", "copilot/", "cursor/", "devin/", "jules/"];

const text = z.string({ error: "expected text" }).trim().min(1, "expected text");
const branch = text.refine(isBranchName, "expected one branch's exact name");
const glob = text.transform((pattern) => pattern.replace(/^(\.?\/\s*)+/, ""));

/** One value stands for a list of one. */
function listOf<Item extends z.ZodType>(item: Item) {
  const list = z.array(item, { error: "expected a value or a list" }).meta({ type: ["array", "string"] });
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), list);
}

function oneOf<const Word extends string>(words: [Word, ...Word[]], error = `expected ${words.join(", ")}`) {
  return z.preprocess((value) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(words, { error }));
}

/** The file's values arrive as text, and stored ones as they were read. */
function flag(description: string, usual = false) {
  const typed = z.boolean({ error: "expected true or false" }).describe(description);
  return z.preprocess((value) => z.stringbool().safeParse(value).data ?? value, typed).prefault(usual);
}

function count(least: number, most: number, usual: number, description: string) {
  const error = `expected a whole number from ${least} to ${most}`;
  const typed = z.int({ error }).min(least, error).max(most, error).describe(description);
  return z.preprocess((value) => (typeof value === "string" ? Number(value) : value), typed).prefault(usual);
}

function choice<const Word extends string>(words: [Word, ...Word[]], description: string) {
  return oneOf(words).prefault(words[0]).describe(description);
}

function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `unknown key; use one of ${keys}` : `expected keys: ${keys}`,
  });
}

const level = oneOf(["block", "warn", "off"]).optional();
const fixedLevel = oneOf(["block"], "this rule always blocks").optional();
const ruleLevels = Object.fromEntries([
  ...FIXED_RULES.map((rule) => [rule, fixedLevel.describe(FOUND_WHEN[rule])]),
  ...(Object.keys(DEFAULT_LEVELS) as AdjustableRule[]).map((rule) => [rule, level.describe(FOUND_WHEN[rule])]),
]) as Record<RuleName, typeof level>;

export const settingsSchema = section({
  targets: listOf(branch).optional().describe("The branches to guard, by exact name. By default, the default branch."),
  mode: choice(["land", "check-only"], "With check-only, the Guard reports verdicts and never writes to git."),
  auto_land: choice(["off", "agents", "all"], "Whose pull requests land once they are green, with no request."),
  agents: section({
    branches: listOf(text)
      .default(AGENT_PREFIXES)
      .describe("Prefixes or globs of agents' branches. A matching name gives no permission."),
    accounts: listOf(text).default([]).describe("The bots that may ask to land, by login or numeric id."),
  }).prefault({}),
  strategy: choice(["merge", "squash"], "Whether a card lands as a merge commit or as one plain commit."),
  land_via: choice(["push", "api"], "Whether the Guard pushes its commit, or asks GitHub to merge."),
  checks: section({
    required: z
      .union([oneOf(["auto"]), listOf(text)], { error: "expected auto or a list of names" })
      .default("auto")
      .describe(
        "The checks that must pass, besides those that branch rules require. With auto, the Guard works them out.",
      ),
    timeout_minutes: count(1, 1440, 60, "How long to wait for an expected check, or for CI on a test merge."),
    parallel_runs: count(1, 16, 4, "How many test merges of one target may run at once."),
  }).prefault({}),
  reviews: section({
    required: count(0, 10, 0, "The least number of approvals. Branch rules may require more."),
  }).prefault({}),
  test_merge: flag("Run the repository's CI on the merged commit before it lands. It needs land_via: push."),
  rules: section(ruleLevels).default({}).describe("Whether each rule blocks, warns or is off."),
  ignore: listOf(glob).default([]).describe("Globs or folders that the analysis skips."),
  resolve: choice(
    ["safe", "off"],
    "With safe, the Guard settles text conflicts in which both sides' work fits together.",
  ),
  dependency_types: flag(
    "Read the declaration files of locked dependencies. With false, no registry is contacted.",
    true,
  ),
  delete_branch: flag("Delete a branch once it has landed."),
})
  .refine(({ test_merge, land_via }) => !test_merge || land_via === "push", {
    path: ["test_merge"],
    error: "needs land_via: push, since the API cannot land the commit that was tested",
  })
  .meta({ title: "Integration Guard settings" });

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

/** Cards with a test command form a train too, of one run at a time, since there is one checkout to test in. */
export function withTestCommand(settings: Settings, test: string | undefined): Settings {
  return test === undefined
    ? settings
    : { ...settings, test_merge: true, checks: { ...settings.checks, parallel_runs: 1 } };
}

export function targetsOf(settings: Settings, defaultBranch: string): string[] {
  return [...new Set(settings.targets ?? [defaultBranch])];
}

/** Each entry is a prefix, or a glob for the whole name. */
export function isAgentBranch({ agents }: Settings, branch: string): boolean {
  const name = branch.toLowerCase();
  return agents.branches.some(
    (entry) => name.startsWith(entry.toLowerCase().replace(/\*+$/, "")) || covers(entry.toLowerCase(), name),
  );
}

export type VerdictSettings = Pick<Settings, "rules" | "ignore" | "resolve" | "dependency_types">;

export function verdictPartOf({ rules, ignore, resolve, dependency_types }: VerdictSettings): VerdictSettings {
  return { rules, ignore, resolve, dependency_types };
}

/** The settings that decide whether a card is ready, as opposed to what its verdict is. */
export function readinessPartOf({
  rules: _,
  ignore: __,
  targets: ___,
  dependency_types: ____,
  resolve: _____,
  ...rest
}: Settings): object {
  return rest;
}

/** Where work that names no target is taken to aim. */
export function usualTarget(settings: Settings, defaultBranch: string): string {
  const targets = targetsOf(settings, defaultBranch);
  return targets.includes(defaultBranch) ? defaultBranch : (targets[0] ?? defaultBranch);
}

export function isBranchName(name: string): boolean {
  return name !== "" && name.length <= 250 && !NOT_A_BRANCH.test(name);
}
