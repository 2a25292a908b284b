import type { Unchecked } from "../../model/verdict.js";
import type { Merge } from "../merge.js";
import { type Breakage, breakagesOf } from "./blame.js";
import { newErrors } from "./new-errors.js";
import { isLostToPackage } from "./package-types.js";
import { readSides, type Sides } from "./sides.js";
import { uncheckedIn, unjudgedUses } from "./unchecked.js";

export interface TypeCheck {
  breakages: Breakage[];
  unchecked: Unchecked[];
}

/** What the rules on symbols and types share for one merge. */
export interface Study extends Sides {
  /** Runs the compiler, the first time that it is asked. */
  typeCheck(): TypeCheck;
}

export async function study(merge: Merge): Promise<Study> {
  const sides = await readSides(merge);
  let result: TypeCheck | undefined;
  return {
    ...sides,
    typeCheck() {
      result ??= typeCheck(merge, sides);
      return result;
    },
  };
}

function typeCheck({ isIgnored }: Merge, sides: Sides): TypeCheck {
  const comparison = newErrors(sides, isIgnored);
  const breakages = breakagesOf(sides, comparison.errors);
  const unjudged = breakages.filter((breakage) => isLostToPackage(breakage, sides.merged));
  const unchecked = [...uncheckedIn(sides, comparison), ...unjudged.flatMap(unjudgedUses)];
  return {
    breakages: breakages.filter((breakage) => !unjudged.includes(breakage)),
    unchecked: unchecked.filter(({ path }) => !isIgnored(path)),
  };
}
