import type { Cause } from "../../model/verdict.js";
import { code, listed, shortened } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";

export function releasedSection(path: string, version: string, causes: Cause[], target: TargetName): Wording {
  return {
    message:
      `Merged, this branch's entry in ${code(path)} stands under ${code(version)}, ` +
      `which ${causeNames(causes, target)} has released without it.`,
    next: mergeAndMend(target, `move the entry in ${code(path)} to the section for unreleased work`),
  };
}

export function sameVersion(paths: string[], version: string, causes: Cause[], target: TargetName): Wording {
  const files = listed(paths.map(code));
  return {
    message:
      `This branch and ${causeNames(causes, target)} both set the version in ${files} to ` +
      `${code(shortened(version, 100))}. If that is published already, this branch's changes get no release.`,
    next: mergeAndMend(target, `raise the version in ${files} once more`),
  };
}
