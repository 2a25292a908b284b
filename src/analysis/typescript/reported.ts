import { levelOf } from "../../model/rules.js";
import type { Place } from "../../model/verdict.js";
import type { Merge } from "../merge.js";
import { keyOf, type Located } from "../symbols/compare.js";
import type { TypeAnalysis } from "./type-analysis.js";

/** What `type-conflict` already says, so that no warning repeats it. */
export interface ReportedConflicts {
  /** A definition that is blamed or broken, or a member of one. */
  hasSymbol(symbol: Located): boolean;
  hasLine(place: Place): boolean;
}

export function reportedAsConflict(merge: Merge, analysis: TypeAnalysis): ReportedConflicts {
  const isOn = levelOf("type-conflict", merge.settings.rules) !== "off";
  const breakages = isOn ? analysis.typeCheck().breakages : [];
  const errors = breakages.flatMap((breakage) => breakage.errors);
  const symbols = [
    ...breakages.flatMap(({ change }) => [change?.before ?? [], change?.after ?? []].flat()),
    ...errors.flatMap(({ path, definition }) => (definition ? { path, definition } : [])),
  ];
  const isInDeletedFile = (path: string) =>
    !analysis.merged.snapshot.files.has(path) && symbols.some((other) => other.path === path);
  return {
    hasSymbol: ({ path, definition }) =>
      isInDeletedFile(path) ||
      symbols.some(
        (other) => other.path === path && [keyOf(definition), definition.owner].includes(keyOf(other.definition)),
      ),
    hasLine: ({ path, line }) => errors.some((error) => error.path === path && error.line === line),
  };
}
