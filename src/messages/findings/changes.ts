// How one side's change to a definition is told, in any language.
import type { Place } from "../../model/verdict.js";
import { code, shortened } from "../text.js";
import { placeOf } from "./summary.js";

const LONGEST_SIGNATURE = 200;

export interface ChangedDefinition extends Place {
  name: string;
  /** `deleted` and `moved` are said of its whole file. */
  kind: "added" | "removed" | "deleted" | "moved" | "shape" | "body" | "text";
  isImport?: boolean;
  /** The file that it was in. */
  from?: string;
  /** As the merged tree has it. */
  signature?: string;
  /** What a removed definition has become. */
  successor?: { name: string; path: string };
}

export function deed({ name, kind, path, line, from = path, successor }: ChangedDefinition): string {
  if (successor?.name === name) return `moved ${code(name)} from ${code(path)} to ${code(successor.path)}`;
  if (successor) return `renamed ${code(name)} to ${code(successor.name)} in ${code(path)}`;
  if (kind === "moved") return `moved ${code(from)} to ${code(path)}`;
  if (kind === "deleted") return `deleted ${code(path)}`;
  if (kind === "removed")
    return name === path ? `removed part of ${code(path)}` : `removed ${code(name)} from ${code(path)}`;
  return `${kind === "added" ? "added" : "changed"} ${code(name)} (${code(placeOf({ path, line }))})`;
}

export function newSignature(change?: ChangedDefinition): string {
  if (!change?.signature || (change.kind !== "shape" && change.kind !== "added")) return "";
  return ` It now reads ${code(shortened(change.signature.trim().replace(/\s+/g, " "), LONGEST_SIGNATURE))}.`;
}

export function placesNamed(places: Place[]): string {
  return `${code(placeOf(places[0] ?? {}))}${places.length > 1 ? " and the other lines listed" : ""}`;
}

/** What to do to the code at `places`, which does not fit a change. */
export function adaptation({ name, kind, path, successor }: ChangedDefinition, places: Place[]): string {
  const where = placesNamed(places);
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
