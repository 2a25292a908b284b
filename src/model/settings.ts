import { z } from "zod";
import { covers } from "./declarations/patterns.js";
import { type AdjustableRule, DEFAULT_LEVELS, FIXED_RULES, type RuleName } from "./rules.js";

export const SETTINGS_PATH = ".github/integration-guard.yml";
export const SETTINGS_LIMIT_BYTES = 64 * 1024;

// What git refuses in a branch name. It also keeps globs and refspec syntax out of every fetch and push.
const NOT_A_BRANCH = /[\s\p{Cc}~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^\/|[/.]$/u;

const AGENT_PREFIXES = ["agent/", "agents/", "claude/", "codex/", "copilot/", "cursor/", "devin/", "jules/"];

const text = z.string({ error: "expected text" }).trim().min(1, "expected text");
const branch = text.refine(isBranchName, "expected one branch's exact name");
const glob = text.transform((pattern) => pattern.replace(/^\.?\//, ""));

/** One value stands for a list of one. */
function listOf<Item extends z.ZodType>(item: Item) {
  const list = z.array(item, { error: "expected a value or a list" });
  return z.preprocess((value) => (typeof value === "string" ? [value] : value), list);
}

function oneOf<const Word extends string>(words: [Word, ...Word[]], error = `expected ${words.join(", ")}`) {
  return z.preprocess((value) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(words, { error }));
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
  ...FIXED_RULES.map((rule) => [rule, fixedLevel]),
  ...(Object.keys(DEFAULT_LEVELS) as AdjustableRule[]).map((rule) => [rule, level]),
]) as Record<RuleName, typeof level>;

export const settingsSchema = section({
  /** Left out, it means the default branch. */
  targets: listOf(branch).optional(),
  agents: section({ branches: listOf(text).default(AGENT_PREFIXES), accounts: listOf(text).default([]) }).prefault({}),
  checks: section({
    required: z.union([oneOf(["auto"]), listOf(text)], { error: "expected auto or a list of names" }).default("auto"),
  }).prefault({}),
  rules: section(ruleLevels).default({}),
  ignore: listOf(glob).default([]),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

export function targetsOf(settings: Settings, defaultBranch: string): string[] {
  return settings.targets ?? [defaultBranch];
}

/** Each entry is a prefix, or a glob for the whole name. */
export function isAgentBranch({ agents }: Settings, branch: string): boolean {
  const name = branch.toLowerCase();
  return agents.branches.some(
    (entry) => name.startsWith(entry.toLowerCase().replace(/\*+$/, "")) || covers(entry.toLowerCase(), name),
  );
}

/** Where work that names no target is taken to aim. */
export function usualTarget(settings: Settings, defaultBranch: string): string {
  const targets = targetsOf(settings, defaultBranch);
  return targets.includes(defaultBranch) ? defaultBranch : (targets[0] ?? defaultBranch);
}

export function isBranchName(name: string): boolean {
  return name !== "" && name.length <= 250 && !NOT_A_BRANCH.test(name);
}
