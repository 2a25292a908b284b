import type { Cause, Place } from "../../model/verdict.js";
import { code, listed, plural, shortened } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";
import { placeOf } from "./summary.js";

const LONGEST_ERROR = 400;
const LONGEST_SIGNATURE = 200;

export interface ChangedDefinition extends Place {
  name: string;
  kind: "added" | "removed" | "moved" | "shape" | "body" | "text";
  /** The file that it was in. */
  from?: string;
  /** Its code in the merged tree. */
  text?: string;
}

export interface TypeConflict {
  error: Place & { code: number; message: string };
  places: Place[];
  changedBy: "head" | "target" | "both";
  change?: ChangedDefinition;
  /** The branch's own part, where the broken line is older than both. */
  alsoChanged?: string;
}

export function typeConflict(conflict: TypeConflict, causes: Cause[], target: TargetName): Wording {
  const { error, places, change } = conflict;
  const others = places.length > 1 ? ` It breaks ${plural(places.length - 1, "other line")} too.` : "";
  const compiler = `TS${error.code} at ${code(placeOf(error))}: ${code(shortened(error.message, LONGEST_ERROR))}`;
  return {
    message: `${clash(conflict, causeNames(causes, target))} Merged, that gives ${compiler}${others}${signature(change)}`,
    next: mergeAndMend(target, mend(conflict)),
  };
}

function clash({ change, changedBy, alsoChanged }: TypeConflict, other: string): string {
  if (!change) return `This branch and ${other} each compile alone, but not together.`;
  if (changedBy === "both") return `This branch and ${other} both add ${code(change.name)}.`;
  if (changedBy === "head") return `This branch ${deed(change)}, and ${other} has code that does not fit that.`;
  const own = alsoChanged ? `changed ${code(alsoChanged)}` : "has code that does not fit that";
  return `${other.replace(/^commit/, "Commit")} ${deed(change)}, and this branch ${own}.`;
}

function deed({ name, kind, path, line, from = path }: ChangedDefinition): string {
  if (kind === "moved") return `moved ${code(from)} to ${code(path)}`;
  if (kind === "removed")
    return name === path ? `removed part of ${code(path)}` : `removed ${code(name)} from ${code(path)}`;
  return `${kind === "added" ? "added" : "changed"} ${code(name)} (${code(placeOf({ path, line }))})`;
}

function signature(change?: ChangedDefinition): string {
  if (change?.kind !== "shape" || change.text === undefined || change.name === change.path) return "";
  const [head = ""] = change.text.split(/\s*\{\s*\n(?!.*\}\s*:)/);
  return ` It now reads ${code(shortened(head.replace(/\s+/g, " "), LONGEST_SIGNATURE))}.`;
}

function mend({ change, changedBy, places }: TypeConflict): string {
  const where = `${code(placeOf(places[0] ?? {}))}${places.length > 1 ? " and the other lines listed" : ""}`;
  if (!change) return `correct the error at ${where}`;
  if (changedBy === "both") return `keep one ${code(change.name)} or rename yours`;
  if (change.kind === "moved") return `import from ${code(change.path)} at ${where}`;
  if (change.kind === "removed") return `replace the use of ${code(change.name)} at ${where}`;
  return `make ${where} fit the new ${code(change.name)}`;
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

export function untypedJavaScript(): string {
  return "No analysis for JavaScript without `checkJs`.";
}
