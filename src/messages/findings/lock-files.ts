import { posix } from "node:path";
import type { Cause } from "../../model/verdict.js";
import { code, listed, plural, shellWord, shortened } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, targetRef, type Wording } from "./phrases.js";

interface UnmetRange {
  manifest: string;
  name: string;
  range: string;
  provider: { kind: "lock" | "workspace"; path: string };
  found?: string;
}

/** For each lock file, the command that fits it to its manifests and upgrades nothing else. */
const RELOCK = new Map([
  ["package-lock.json", "npm install --package-lock-only"],
  ["npm-shrinkwrap.json", "npm install --package-lock-only"],
  ["pnpm-lock.yaml", "pnpm install --lockfile-only"],
  ["yarn.lock", "yarn install"],
  ["bun.lock", "bun install"],
  ["bun.lockb", "bun install"],
  ["deno.lock", "deno install"],
  ["Cargo.lock", "cargo update --workspace"],
  ["go.sum", "go mod tidy"],
  ["poetry.lock", "poetry lock"],
  ["uv.lock", "uv lock"],
  ["Pipfile.lock", "pipenv lock"],
  ["Gemfile.lock", "bundle lock"],
  ["composer.lock", "composer update --minimal-changes"],
  ["mix.lock", "mix deps.get"],
  ["pubspec.lock", "dart pub get"],
]);

/** How to mend a lock file, which is never by hand. Undefined for any other file. */
export function relocking(path: string, target: TargetName): string | undefined {
  const command = RELOCK.get(posix.basename(path));
  const restore = code(`git checkout ${targetRef(target)} -- ${shellWord(path)}`);
  const folder = path.includes("/") ? ` in ${code(posix.dirname(path))}` : "";
  return command && `rebuild the lock file with ${restore} and then ${code(command)}${folder}`;
}

export function brokenLockfile(path: string, missing: string[], causes: Cause[], target: TargetName): Wording {
  const lack = path.endsWith("Cargo.lock")
    ? "which fits no single entry. A build with `--locked` would fail."
    : "for which it has no entry. An install from it would fail.";
  return {
    message: `Merged with ${causeNames(causes, target)}, ${code(path)} refers to ${listed(missing.map(code))}, ${lack}`,
    next: mergeAndMend(target, relocking(path, target) ?? `rebuild ${code(path)}`),
  };
}

export function rangeNotMet(unmet: [UnmetRange, ...UnmetRange[]], causes: Cause[], target: TargetName): Wording {
  const [{ manifest, name, range, provider, found }] = unmet;
  const holder = provider.kind === "lock" ? code(provider.path) : "the workspace";
  const has = found === undefined ? "has no entry for that" : `has ${code(shortened(found, 100))}`;
  const others = unmet.length > 1 ? ` It also fails ${plural(unmet.length - 1, "other range")}.` : "";
  const manifests = listed([...new Set(unmet.map((one) => code(one.manifest)))]);
  const refit = `make ${manifests} ask for what the workspace now has, install again`;
  return {
    message:
      `Merged with ${causeNames(causes, target)}, ${code(manifest)} asks for ` +
      `${code(shortened(`${name} ${range}`, 200))}, and ${holder} ${has}.${others}`,
    next: mergeAndMend(target, relocking(provider.path, target) ?? refit),
  };
}

export const UNREADABLE_LOCK_FILE = "Its entries were not checked: the merged lock file cannot be parsed.";

export const UNKNOWN_LOCK_FILE =
  "Both sides changed this lock file, and only pnpm's, npm's and Cargo's are checked for missing entries.";
