import { type Change, pathsOf } from "../../git/trees.js";
import { levelOf } from "../../model/rules.js";
import type { Merge } from "../merge.js";
import { remembered } from "../symbols/maps.js";
import { canAffectTypes, isConfig, isTypeScript } from "./file-kinds.js";
import type { TypeAnalysis } from "./type-analysis.js";

const analyses = new WeakMap<Merge, Promise<TypeAnalysis | undefined>>();

/**
 * Undefined where the merge compiles as the target does, or as the head does with `type-error` off. No compiler is
 * then loaded.
 */
export function typeAnalysisOf(merge: Merge): Promise<TypeAnalysis | undefined> {
  return remembered(analyses, merge, async () => {
    if (!(await canGainErrors(merge))) return undefined;
    const { analyseTypes } = await import("./type-analysis.js");
    return analyseTypes(merge);
  });
}

async function canGainErrors(merge: Merge): Promise<boolean> {
  const sourcesIn = (changes: Change[]) => changes.flatMap(pathsOf).filter(canAffectTypes);
  const [landing, unseen] = await Promise.all([merge.landingChanges(), merge.unseenChanges()]);
  const [ofHead, ofTarget] = [sourcesIn(landing), sourcesIn(unseen)];
  if (ofHead.length === 0 || (ofTarget.length === 0 && levelOf("type-error", merge.settings.rules) === "off"))
    return false;
  if ([...ofHead, ...ofTarget].some(isTypeScript)) return true;
  // JavaScript is the compiler's to check only where TypeScript may import it, or a config may turn on `checkJs`.
  return (await merge.mergedFiles()).some(({ path }) => isTypeScript(path) || isConfig(path));
}
