import type { Cause, Place } from "../../model/verdict.js";
import { code, listed, plural, shortened } from "../text.js";
import { causeNames, mergeAndMend, type TargetName, type Wording } from "./phrases.js";
import { placeOf } from "./summary.js";

const LONGEST_ERROR = 400;
const LONGEST_SIGNATURE = 200;

export interface ChangedDefinition extends Place {
  name: string;
  /** `deleted` and `moved` are said of its whole file. */
  kind: "added" | "removed" | "deleted" | "moved" | "shape" | "body" | "text";
  /** The file that it was in. */
  from?: string;
  /** As the merged tree has it. */
  signature?: string;
  /** What a removed definition has become. */
  successor?: { name: string; path: string };
}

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
  const reading = conflict.changedBy === "both" ? "" : signature(change);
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

function deed({ name, kind, path, line, from = path, successor }: ChangedDefinition): string {
  if (successor?.name === name) return `moved ${code(name)} from ${code(path)} to ${code(successor.path)}`;
  if (successor) return `renamed ${code(name)} to ${code(successor.name)} in ${code(path)}`;
  if (kind === "moved") return `moved ${code(from)} to ${code(path)}`;
  if (kind === "deleted") return `deleted ${code(path)}`;
  if (kind === "removed")
    return name === path ? `removed part of ${code(path)}` : `removed ${code(name)} from ${code(path)}`;
  return `${kind === "added" ? "added" : "changed"} ${code(name)} (${code(placeOf({ path, line }))})`;
}

function signature(change?: ChangedDefinition): string {
  if (!change?.signature || (change.kind !== "shape" && change.kind !== "added")) return "";
  return ` It now reads ${code(shortened(change.signature.trim().replace(/\s+/g, " "), LONGEST_SIGNATURE))}.`;
}

function mend({ change, changedBy, places, duplicate }: TypeConflict): string {
  const where = `${code(placeOf(places[0] ?? {}))}${places.length > 1 ? " and the other lines listed" : ""}`;
  if (changedBy === "both") return `keep one ${code(duplicate ?? change?.name ?? "")} or rename yours`;
  if (!change) return `correct the error at ${where}`;
  const { name, kind, path, successor } = change;
  if (successor?.name === name) return `take ${code(name)} from ${code(successor.path)} at ${where}`;
  if (successor) return `use ${code(successor.name)} at ${where}`;
  if (kind === "moved") {
    const isImporter = path === places[0]?.path;
    return isImporter ? `correct the import's path at ${where}` : `import from ${code(path)} at ${where}`;
  }
  if (kind === "deleted") return `replace the use of ${code(path)} at ${where}`;
  if (kind !== "removed") return `make ${where} fit the new ${code(name)}`;
  return name === path ? `correct the error at ${where}` : `replace the use of ${code(name)} at ${where}`;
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

export function untypedJavaScript(): string {
  return "No analysis for JavaScript without `checkJs`.";
}
