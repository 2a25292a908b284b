import type { Change } from "../../git/trees.js";
import { LANGUAGES, type Listing } from "../languages/all.js";
import type { Site } from "../languages/meaning.js";
import type { Merge } from "../merge.js";
import { remembered } from "../symbols/maps.js";
import { definitionBlobs } from "../symbols/readers.js";
import { editedTwice } from "./edited-twice.js";
import { exposedSites } from "./exposure.js";
import { type NewFault, newFaults } from "./new-faults.js";
import { type Namesake, type NewReliance, namesakes, newReliances } from "./new-uses.js";
import { changesIn, type Sides, withSides } from "./sides.js";

/** What the rules on symbols and references share for one merge and one language. */
export interface Examination {
  listing: Listing;
  sides: Sides;
  faults: NewFault[];
  namesakes: Namesake[];
  reliances: NewReliance[];
  editedTwice: Site[];
}

const examinations = new WeakMap<Merge, Promise<Examination[]>>();

/** One for each language that both sides changed. No other's grammar is loaded. */
export function examinationsOf(merge: Merge): Promise<Examination[]> {
  return remembered(examinations, merge, async () => {
    const diffs = await Promise.all([merge.landingChanges(), merge.unseenChanges()]);
    const results: Examination[] = [];
    for (const listing of LANGUAGES) {
      if (
        diffs.every(
          (changes: Change[]) =>
            changesIn(listing, changes).length > 0 || changes.some((change) => listing.changesSetUp?.(change)),
        )
      )
        results.push(await examine(merge, listing));
    }
    return results;
  });
}

/** Other people's code, and bundles. Their definitions are read, but their own uses are not checked. */
export function isCopied(path: string): boolean {
  return /(^|\/)(vendor|testdata)\/|\.min\.js$/.test(path);
}

function examine(merge: Merge, listing: Listing): Promise<Examination> {
  return withSides(merge, listing, definitionBlobs(merge.git), (sides) => {
    const sites = exposedSites(sides, (path) => isCopied(path) || merge.isIgnored(path));
    return {
      listing,
      sides,
      faults: newFaults(sides, sites),
      namesakes: namesakes(sides, sites),
      reliances: newReliances(sides, sites),
      editedTwice: editedTwice(sides, sites),
    };
  });
}
