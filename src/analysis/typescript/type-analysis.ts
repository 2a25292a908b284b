import { levelOf } from "../../model/rules.js";
import type { Unchecked } from "../../model/verdict.js";
import type { Merge } from "../merge.js";
import type { Located } from "../symbols/compare.js";
import { type BlamedErrors, breakagesOf } from "./blame.js";
import type { InvalidSchema } from "./dependencies/prisma-clients.js";
import { isTypeScript } from "./file-kinds.js";
import { newErrors, type OwnError } from "./new-errors.js";
import { isLostToPackage } from "./package-types.js";
import { type Code, runsAlike } from "./runs-alike.js";
import { type Parent, readSides, type Sides } from "./sides.js";
import type { Tree } from "./tree.js";
import { uncheckedIn, unjudgedUses } from "./unchecked.js";

export interface TypeCheck {
  breakages: BlamedErrors[];
  own: OwnError[];
  /** Those that are valid on each side alone. */
  brokenSchemas: InvalidSchema[];
  /** Whether the compiler has checked a file, and seen all that it reaches. */
  hasSeenAll(path: string): boolean;
  unchecked: Unchecked[];
}

/** What the rules on symbols and types share for one merge. */
export interface TypeAnalysis extends Sides {
  /** Runs the compiler, the first time that it is asked. */
  typeCheck(): TypeCheck;
  /** Whether only types differ between a definition in the head and in the merged tree. */
  runsAlike(inHead: Located, merged: Located): boolean;
}

export async function analyseTypes(merge: Merge): Promise<TypeAnalysis> {
  const sides = await readSides(merge);
  let ending: { result: TypeCheck } | { error: unknown } | undefined;
  return {
    ...sides,
    runsAlike: (inHead, merged) => runsAlike(codeOf(inHead, sides.head.tree), codeOf(merged, sides.merged)),
    typeCheck() {
      // Several rules ask, and a compiler that has hit a limit would hit it again.
      try {
        ending ??= { result: typeCheck(merge, sides) };
      } catch (error) {
        ending = { error };
      }
      if ("error" in ending) throw ending.error;
      return ending.result;
    },
  };
}

function codeOf(version: Located, { snapshot }: Tree): Code {
  return { ...version, text: snapshot.text(version.path) ?? "" };
}

function isValidIn({ tree, pathInParent }: Parent, schema: string): boolean {
  return !tree.prisma.failures.some(({ path }) => path === pathInParent(schema));
}

function typeCheck(merge: Merge, sides: Sides): TypeCheck {
  const { isIgnored, settings } = merge;
  const comparison = newErrors(sides, { isIgnored, includesOwn: levelOf("type-error", settings.rules) !== "off" });
  const { conflicts, own, selected, gaps } = comparison;
  const breakages = breakagesOf(sides, conflicts);
  const unjudged = breakages.filter(
    (breakage) => gaps.lacksTypes(breakage.errors[0].path) && isLostToPackage(breakage, sides.merged),
  );
  const unchecked = [...uncheckedIn(sides, comparison), ...unjudged.flatMap(unjudgedUses)];
  return {
    breakages: breakages.filter((breakage) => !unjudged.includes(breakage)),
    own,
    brokenSchemas: sides.merged.prisma.failures.filter(
      ({ path }) => !isIgnored(path) && [sides.target, sides.head].every((parent) => isValidIn(parent, path)),
    ),
    hasSeenAll: (path) => isTypeScript(path) && selected.includes(path) && gaps.isKnown(path),
    unchecked: unchecked.filter(({ path }) => !isIgnored(path)),
  };
}
