// What `inferred-dependency` and `same-symbol` have to say in the languages that have no compiler here.
import { levelOf } from "../../model/rules.js";
import type { Merge } from "../merge.js";
import { subjectOf } from "../symbols/compare.js";
import { grouped } from "../symbols/maps.js";
import type { EditedTwice, UsedChange } from "../symbols/warnings.js";
import { breakagesOf, changeOf } from "./blame.js";
import { type ReferenceAnalysis, referenceAnalysesOf } from "./examine.js";

/** No warning repeats what `broken-reference` says. */
function reportedIn(merge: Merge, { sides, faults }: ReferenceAnalysis) {
  const breakages = levelOf("broken-reference", merge.settings.rules) === "off" ? [] : breakagesOf(sides, faults);
  return {
    changes: new Set(breakages.map(({ change }) => change)),
    faults: breakages.flatMap((breakage) => breakage.faults),
  };
}

export async function indexedReliances(merge: Merge): Promise<UsedChange[]> {
  return (await referenceAnalysesOf(merge)).flatMap((examination) => {
    const { sides, usesOfChanged } = examination;
    const reported = reportedIn(merge, examination);
    const left = usesOfChanged.filter(
      ({ path, line }) => !reported.faults.some((fault) => fault.at.path === path && fault.line === line),
    );
    return [...grouped(left, ({ used }) => changeOf(sides, sides.head, used, "after"))].flatMap(([change, uses]) => {
      if (!change || reported.changes.has(change) || merge.isIgnored(subjectOf(change).path)) return [];
      return { change, blobs: sides.blobs, places: uses, isRemoved: false, isHidden: false };
    });
  });
}

export async function indexedEditedTwice(merge: Merge): Promise<EditedTwice[]> {
  return (await referenceAnalysesOf(merge)).flatMap((examination) => {
    const { sides, editedTwice } = examination;
    const reported = reportedIn(merge, examination);
    return editedTwice.flatMap((location) => {
      const change = changeOf(sides, sides.head, location, "after");
      if (!change || reported.changes.has(change) || reported.faults.some(({ at }) => at.item === location.item))
        return [];
      // Of several overloads, the change names the first that differs.
      const after = { path: location.path, definition: location.item };
      return {
        change: { ...change, after },
        blobs: sides.blobs,
        code: sides.merged.tree.text(location.path)?.slice(location.item.start, location.item.end) ?? "",
      };
    });
  });
}
