import * as say from "../../messages/findings/symbols.js";
import { indexedReliances } from "../references/warnings.js";
import type { Observation, Rule } from "../rule.js";
import { nameOf, subjectOf } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import { distinctPlaces } from "../symbols/places.js";
import { typeScriptUsedChanges } from "../typescript/warnings.js";

export const inferredDependency: Rule = {
  name: "inferred-dependency",
  async check(merge) {
    const reliances = [...(await typeScriptUsedChanges(merge)), ...(await indexedReliances(merge))];
    const observations: Observation[] = [];
    for (const { change, blobs, places, isRemoved, isHidden } of reliances) {
      const [place, ...alsoAt] = distinctPlaces(places);
      const causes = await causesOfChange(merge, blobs, change, ["shape", "body"]);
      const name = nameOf(change);
      observations.push({
        ...place,
        symbol: name,
        ...say.inferredDependency({ name, isRemoved, isHidden }, causes, merge.targetName),
        causes,
        alsoAt: alsoAt.length > 0 ? alsoAt : undefined,
        identity: subjectOf(change).path,
      });
    }
    return { observations };
  },
};
