import type { Change } from "../../git/trees.js";
import { LANGUAGES, type LanguageEntry } from "../languages/all.js";
import type { Location } from "../languages/meaning.js";
import type { Merge } from "../merge.js";
import { remembered } from "../symbols/maps.js";
import { definitionBlobs } from "../symbols/readers.js";
import { exposedLocations, hasOtherVersion, sourceIn } from "./exposure.js";
import { type NewFault, newFaults } from "./new-faults.js";
import { type UseOfChanged, type UseOfRemovedName, usesOfChanged, usesOfRemovedNames } from "./new-uses.js";
import { changesIn, type Sides, withSides } from "./sides.js";

/** What the rules on symbols and references share for one merge and one language. */
export interface ReferenceAnalysis {
  listing: LanguageEntry;
  sides: Sides;
  faults: NewFault[];
  usesOfRemovedNames: UseOfRemovedName[];
  usesOfChanged: UseOfChanged[];
  editedTwice: Location[];
}

const analyses = new WeakMap<Merge, Promise<ReferenceAnalysis[]>>();

/** One for each language that both sides changed. No other's grammar is loaded. */
export function referenceAnalysesOf(merge: Merge): Promise<ReferenceAnalysis[]> {
  return remembered(analyses, merge, async () => {
    const diffs = await Promise.all([merge.landingChanges(), merge.unseenChanges()]);
    const results: ReferenceAnalysis[] = [];
    for (const listing of LANGUAGES) {
      const isConcerned = (changes: Change[]) =>
        changesIn(listing, changes).length > 0 || changes.some((change) => listing.changesSetUp?.(change));
      if (diffs.every(isConcerned)) results.push(await examine(merge, listing));
    }
    return results;
  });
}

/** Other people's code, and bundles. Their definitions are read, but their own uses are not checked. */
export function isCopied(path: string): boolean {
  return /(^|\/)(vendor|testdata)\/|\.min\.js$/.test(path);
}

function examine(merge: Merge, listing: LanguageEntry): Promise<ReferenceAnalysis> {
  return withSides(merge, listing, definitionBlobs(merge.git), (sides) => {
    const locations = exposedLocations(sides, (path) => isCopied(path) || merge.isIgnored(path));
    return {
      listing,
      sides,
      faults: newFaults(sides, locations),
      usesOfRemovedNames: usesOfRemovedNames(sides, locations),
      usesOfChanged: usesOfChanged(sides, locations),
      editedTwice: editedTwice(sides, locations),
    };
  });
}

/** The definitions whose merged code neither side has seen. */
function editedTwice({ merged, target, head }: Sides, locations: Location[]): Location[] {
  return locations.filter(({ path, item }) => {
    const isCode = item.kind === "function" || item.kind === "value";
    if (!isCode || item.isImplicit || item.name === "" || !merged.tree.has(path)) return false;
    return [target, head].every((parent) => hasOtherVersion(sourceIn(parent, path), item));
  });
}
