import * as say from "../../messages/findings/types.js";
import type { Finding } from "../../model/verdict.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule } from "../rule.js";
import { grouped } from "../symbols/maps.js";
import { distinctPlaces } from "../symbols/places.js";
import { identityOf } from "../typescript/errors.js";
import type { OwnError } from "../typescript/new-errors.js";
import { typeAnalysisOf } from "../typescript/on-demand.js";

const MOST_FINDINGS = 20;

export const typeError: Rule = {
  name: "type-error",
  async check(merge, earlier = []) {
    const analysis = await typeAnalysisOf(merge);
    if (!analysis) return { observations: [] };
    const { own, unchecked } = analysis.typeCheck();
    const errors = own.filter((error) => !earlier.some((finding) => isConflictAt(finding, error)));
    const certainFirst = errors.toSorted((a, b) => Number(b.isCertain) - Number(a.isCertain));
    const groups = [...grouped(certainFirst, ({ isCertain, message }) => `${isCertain} ${message}`).values()];
    const rest = groups.slice(MOST_FINDINGS).flat();
    const observations = groups.slice(0, MOST_FINDINGS).flatMap((group) => observed(merge, group));
    const ofRest = observed(merge, rest).map((one) => ({
      ...one,
      ...say.moreTypeErrors(rest.length, merge.targetName),
    }));
    return { observations: [...observations, ...ofRest], unchecked };
  },
};

/** After merging the target in, a branch has a conflict's errors as its own. `type-conflict` reports those. */
function isConflictAt({ rule, path, line, alsoAt = [] }: Finding, error: OwnError): boolean {
  const places = [{ path, line }, ...alsoAt];
  return rule === "type-conflict" && places.some((place) => place.path === error.path && place.line === error.line);
}

function observed(merge: Merge, errors: OwnError[]): Observation[] {
  const [error] = errors;
  if (!error) return [];
  const places = distinctPlaces(errors);
  const { path, line, isCertain } = error;
  return [
    {
      path,
      line,
      ...say.typeError({ error, places, isCertain }, merge.targetName),
      causes: [],
      alsoAt: places.length > 1 ? places.slice(1) : undefined,
      isGuess: !isCertain,
      identity: identityOf(errors),
    },
  ];
}
