import { type Change, pathsOf } from "../../git/trees.js";
import type { Merge } from "../merge.js";
import { remembered } from "../symbols/maps.js";
import { canAffectTypes, isConfig, isTypeScript } from "./file-kinds.js";
import type { Study } from "./study.js";

const studies = new WeakMap<Merge, Promise<Study | undefined>>();

/** Undefined where one side changed no source: the merge then compiles as the other does, and no compiler is loaded. */
export function studyOf(merge: Merge): Promise<Study | undefined> {
  return remembered(studies, merge, async () => {
    if (!(await hasSourceOnBothSides(merge))) return undefined;
    const { study } = await import("./study.js");
    return study(merge);
  });
}

async function hasSourceOnBothSides(merge: Merge): Promise<boolean> {
  const sourcesIn = (changes: Change[]) => changes.flatMap(pathsOf).filter(canAffectTypes);
  const sides = (await Promise.all([merge.landingChanges(), merge.unseenChanges()])).map(sourcesIn);
  if (sides.some((paths) => paths.length === 0)) return false;
  if (sides.flat().some(isTypeScript)) return true;
  // JavaScript is the compiler's to check only where TypeScript may import it, or a config may turn on `checkJs`.
  return (await merge.mergedFiles()).some(({ path }) => isTypeScript(path) || isConfig(path));
}
