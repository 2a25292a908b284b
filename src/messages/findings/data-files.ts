import { posix } from "node:path";
import type { Cause } from "../../model/verdict.js";
import { code, listed, shellWord, shortened } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, targetRef, type Wording } from "./phrases.js";

export type PackageTool = "npm" | "pnpm";

const RELOCK = { npm: "npm install --package-lock-only", pnpm: "pnpm install --lockfile-only" };

export function duplicateKeys(path: string, keys: string[], causes: Cause[], target: TargetName): Wording {
  const names = listed(keys.map((key) => code(shortened(key, 200))));
  return {
    message: `Merged with ${causeNames(causes, target)}, this branch leaves ${code(path)} with ${names} twice.`,
    next: mergeAndMend(
      target,
      `keep one entry each for ${names} in ${code(path)} (or rename yours if both are needed)`,
    ),
  };
}

export function brokenSyntax(
  path: string,
  format: string,
  reason: string,
  causes: Cause[],
  target: TargetName,
): Wording {
  return {
    message:
      `${code(path)} is valid ${format} on both sides, but not once this branch is merged with ` +
      `${causeNames(causes, target)}: ${code(shortened(reason, 200))}.`,
    next: mergeAndMend(target, `correct the syntax of ${code(path)}`),
  };
}

export function brokenLockfile(
  path: string,
  tool: PackageTool,
  missing: string[],
  causes: Cause[],
  target: TargetName,
): Wording {
  const restore = code(`git checkout ${targetRef(target)} -- ${shellWord(path)}`);
  const folder = path.includes("/") ? ` in ${code(posix.dirname(path))}` : "";
  return {
    message:
      `Merged with ${causeNames(causes, target)}, ${code(path)} refers to ${listed(missing.map(code))}, ` +
      "for which it has no entry. An install from it would fail.",
    next: mergeAndMend(target, `rebuild the lock file with ${restore} and then ${code(RELOCK[tool])}${folder}`),
  };
}

export function unreadableBeforeMerge(format: string): string {
  return `Its keys were not checked: it is a template or invalid ${format} even before the merge.`;
}

export function unreadableLockFile(): string {
  return "Its entries were not checked: the merged lock file cannot be parsed.";
}

export function unknownLockFile(): string {
  return "Both sides changed this lock file, and only pnpm's and npm's are checked for missing entries.";
}
