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
}

export function typeConflict(conflict: TypeConflict, causes: Cause[], target: TargetName): Wording {
  const { error, places, change } = conflict;
  const others = places.length > 1 ? ` It breaks ${plural(places.length - 1, "other line")} too.` : "";
  const compiler = `TS${error.code} at ${code(placeOf(error))}: ${code(shortened(error.message, LONGEST_ERROR))}`;
  const reading = conflict.changedBy === "both" ? "" : newSignature(change);
  return {
    message: `${clash(conflict, causeNames(causes, target))} Merged, that gives ${compiler}${others}${reading}`,
    next: mergeAndMend(target, mend(conflict)),
  };
}

function clash({ change, changedBy, alsoChanged, duplicate, config }: TypeConflict, other: string): string {
  const subject = other.replace(/^commit/, "Commit");
  if (changedBy === "both") return `This branch and ${other} both add ${code(duplicate ?? change?.name ?? "")}.`;
  if (config) return `${subject} changed ${code(config)}, and this branch has code that does not fit that.`;
  if (!change) return `This branch and ${other} each compile alone, but not together.`;
  if (changedBy === "head") return `This branch ${deed(change)}, and ${other} has code that does not fit that.`;
  const own = alsoChanged ? `changed ${code(alsoChanged)}` : "has code that does not fit that";
  return `${subject} ${deed(change)}, and this branch ${own}.`;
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

export function unreadableManifest(): string {
  return "It cannot be read, so imports of its packages are not followed.";
}

export function inNoProject(): string {
  return "Both sides' changes reach it, but no tsconfig includes it.";
}

export function sourceNotFound(modules: string[]): string {
  return `No source was found for ${listed(modules.map(code))}, so what it imports from there has no type.`;
}

export function untypedImporter(): string {
  return "It imports a changed file across TypeScript and JavaScript, which is checked only under `checkJs`.";
}
