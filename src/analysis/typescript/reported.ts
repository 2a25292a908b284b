import { levelOf } from "../../model/rules.js";
import type { Merge } from "../merge.js";
import { keyOf, type Located, subjectOf } from "../symbols/compare.js";
import type { Study } from "./study.js";

/** Tells the definitions that `type-conflict` already reports, with their members, so that no warning repeats it. */
export function reportedAsConflict(merge: Merge, study: Study): (symbol: Located) => boolean {
  const isOn = levelOf("type-conflict", merge.settings.rules) !== "off";
  const reported = (isOn ? study.typeCheck().breakages : []).flatMap(({ change, errors }) => [
    ...(change ? [subjectOf(change), change.before ?? subjectOf(change)] : []),
    ...errors.flatMap(({ path, definition }) => (definition ? { path, definition } : [])),
  ]);
  return ({ path, definition }) =>
    reported.some(
      (other) => other.path === path && [keyOf(definition), definition.owner].includes(keyOf(other.definition)),
    );
}
