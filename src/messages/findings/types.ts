import type { Cause, Place } from "../../model/verdict.js";
import { code, listed, plural, shortened } from "../text.js";
import { adaptation, type ChangedDefinition, deed, newSignature, placesNamed } from "./changes.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";
import { placeOf } from "./summary.js";

const LONGEST_ERROR = 400;

export interface TypeConflict {
  error: Place & { code: number; message: string };
  places: Place[];
  changedBy: "head" | "target" | "both";
  change?: ChangedDefinition;
  /** The branch's own part, where the broken line is older than both. */
  alsoChanged?: string;
  /** The name that is defined twice. */
  duplicate?: string;
  /** The config or manifest that the target changed, where no definition is to blame. */
  config?: string;
  /** Likewise the package or the schema that one side changed. */
  dependency?: { paths: string[]; name?: string; before?: string; after?: string };
}

export function typeConflict(conflict: TypeConflict, causes: Cause[], target: TargetName): Wording {
  const { error, places, change } = conflict;
  const others = places.length > 1 ? ` It breaks ${plural(places.length - 1, "other line")} too.` : "";
  const reading = conflict.changedBy === "both" ? "" : newSignature(change);
  return {
    message: `${clash(conflict, causeNames(causes, target))} Merged, that gives ${compilerSays(error)}${others}${reading}`,
    next: mergeAndMend(target, mend(conflict)),
  };
}

function clash({ change, changedBy, alsoChanged, duplicate, config, dependency }: TypeConflict, other: string): string {
  const subject = other.replace(/^commit/, "Commit");
  if (changedBy === "both") return `This branch and ${other} both add ${code(duplicate ?? change?.name ?? "")}.`;
  if (dependency && changedBy === "head")
    return `This branch ${dependencyDeed(dependency)}, and ${other} has code that does not fit that.`;
  if (dependency) return `${subject} ${dependencyDeed(dependency)}, and this branch has code that does not fit that.`;
  if (config) return `${subject} changed ${code(config)}, and this branch has code that does not fit that.`;
  if (!change) return `This branch and ${other} each compile alone, but not together.`;
  if (changedBy === "head") return `This branch ${deed(change)}, and ${other} has code that does not fit that.`;
  const own = alsoChanged ? `changed ${code(alsoChanged)}` : "has code that does not fit that";
  return `${subject} ${deed(change)}, and this branch ${own}.`;
}

function dependencyDeed({ paths, name, before, after }: NonNullable<TypeConflict["dependency"]>): string {
  if (name === undefined) return `changed the Prisma schema in ${listed(paths.map(code))}`;
  if (before && after) return `replaced ${code(before)} with ${code(after)}`;
  if (before || after) return `${before ? "removed" : "added"} the package ${code(before ?? after ?? "")}`;
  return `changed a package that ${code(name)} depends on`;
}

export function schemaConflict(problem: string, place: Place, causes: Cause[], target: TargetName): Wording {
  return {
    message: `This branch and ${causeNames(causes, target)} each have a valid Prisma schema, but not together. Merged, Prisma says: ${code(shortened(problem, LONGEST_ERROR))}`,
    next: mergeAndMend(target, `correct the schema at ${code(placeOf(place))}`),
  };
}

export interface OwnErrors extends Pick<TypeConflict, "error" | "places"> {
  isCertain: boolean;
}

export function typeError({ error, places, isCertain }: OwnErrors, target: TargetName): Wording {
  const others = places.length > 1 ? ` The same error is on ${plural(places.length - 1, "other line")}.` : "";
  const doubt = isCertain
    ? ""
    : " Your own build may not report it, since it may see other types or compile this file otherwise.";
  return {
    message: `This branch brings an error that ${code(target.branch)} does not have: ${compilerSays(error)}${others}${doubt}`,
    next: `${isCertain ? "Correct" : "If your own compiler agrees, correct"} the error at ${placesNamed(places)}, and commit.`,
  };
}

export function moreTypeErrors(count: number, target: TargetName): Wording {
  return {
    message: `This branch brings ${plural(count, "more error")} that ${code(target.branch)} does not have.`,
    next: "Run the project's own compiler, correct what it reports, and commit.",
  };
}

function compilerSays(error: TypeConflict["error"]): string {
  return `TS${error.code} at ${code(placeOf(error))}: ${code(shortened(error.message, LONGEST_ERROR))}`;
}

export function compilerStopped(limits: { cpuSeconds: number; memoryMb: number }, error: string): string {
  return `The TypeScript compiler stopped. It may take ${limits.cpuSeconds} CPU seconds and ${limits.memoryMb} MB. ${error}`;
}

function mend({ change, changedBy, places, duplicate }: TypeConflict): string {
  const where = placesNamed(places);
  if (changedBy === "both") return `keep one ${code(duplicate ?? change?.name ?? "")} or rename yours`;
  if (!change) return `correct the error at ${where}`;
  return adaptation(change, places);
}

export function typeFromPackage(name: string): string {
  return `It uses ${code(name)}, which now takes its type from a package.`;
}

export function tooLarge(limitBytes: number): string {
  return `It is over the limit of ${limitBytes / 1024 ** 2} MB, so its types are unknown.`;
}

export function unreadableConfig(problem: string): string {
  return `It cannot be read in full, so the compiler's defaults stand in for the rest: ${code(shortened(problem, LONGEST_ERROR))}`;
}

export const UNREADABLE_MANIFEST = "It cannot be read, so imports of its packages are not followed.";
export const IN_NO_PROJECT = "It was changed, but no tsconfig includes it.";
export const UNTYPED_IMPORTER =
  "It imports a changed file across TypeScript and JavaScript, which is checked only under `checkJs`.";
