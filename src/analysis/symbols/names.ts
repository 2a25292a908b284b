import { type SymbolChange, subjectOf } from "./compare.js";
import { EVERYTHING, qualifiedName } from "./outline.js";

/** What a reader would call the thing that changed. Where it has no name of its own, that is its file. */
export function nameOf(change: SymbolChange): string {
  const { path, definition } = subjectOf(change);
  const isNameless = definition.kind === "file" || ["", "default", EVERYTHING].includes(definition.name);
  return isNameless ? path : qualifiedName(definition);
}
