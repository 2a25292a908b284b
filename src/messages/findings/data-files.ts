import type { Cause } from "../../model/verdict.js";
import { code, listed, shortened } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";

export function duplicateKeys(path: string, keys: string[], causes: Cause[], target: TargetName): Wording {
  const names = listed(keys.map((key) => code(shortened(key, 200))));
  const fix = `keep one entry each for ${names} in ${code(path)} (or rename yours if both are needed)`;
  return {
    message: `Merged with ${causeNames(causes, target)}, this branch leaves ${code(path)} with ${names} twice.`,
    next: mergeAndMend(target, fix),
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

export function unreadableBeforeMerge(format: string): string {
  return `Its keys were not checked: it is a template or invalid ${format} even before the merge.`;
}
