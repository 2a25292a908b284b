import * as say from "../../messages/findings/symbols.js";
import type { Observation, Rule } from "../rule.js";
import type { SymbolChange } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import { nameOf } from "../symbols/names.js";
import { placeOfDefinition } from "../symbols/places.js";
import { studyOf } from "../typescript/on-demand.js";
import { reportedAsConflict } from "../typescript/reported.js";

export const sameSymbol: Rule = {
  name: "same-symbol",
  async check(merge) {
    const study = await studyOf(merge);
    if (!study) return { observations: [] };
    const isReported = reportedAsConflict(merge, study);
    const onTarget = new Map(study.targetWork.filter(editsCode).map((change) => [originOf(change), change]));
    // Where one side holds all of the other's edit, the merge adds nothing to it.
    const [newToTarget, newToHead] = [study.target, study.head].map(({ changes }) => changes.filter(editsCode));

    const observations: Observation[] = [];
    for (const { key, before, after } of study.headWork.filter(editsCode)) {
      const theirs = onTarget.get(originOf({ key, before }));
      const merged = newToHead?.find((change) => change.key === key && change.before?.path === after?.path)?.after;
      if (!theirs || !after || !merged || merge.isIgnored(merged.path) || isReported(merged)) continue;
      if (!newToTarget?.some((change) => change.key === key && change.after?.path === merged.path)) continue;
      const causes = await causesOfChange(merge, study.blobs, theirs, ["shape", "body"]);
      observations.push({
        ...placeOfDefinition(merged),
        symbol: nameOf(theirs),
        ...say.sameSymbol(nameOf(theirs), causes, merge.targetName),
        causes,
        inHead: [placeOfDefinition(after)],
      });
    }
    return { observations };
  },
};

function editsCode({ kind, after }: SymbolChange): boolean {
  const { kind: what, owner } = after?.definition ?? {};
  return (kind === "shape" || kind === "body") && (what === "function" || what === "value" || owner !== undefined);
}

function originOf({ key, before }: Pick<SymbolChange, "key" | "before">): string {
  return `${before?.path}\0${key}`;
}
