import type { Place } from "../../model/verdict.js";
import { keyOf, type Located, type SymbolChange } from "./compare.js";
import type { Outline } from "./outline.js";
import { wordsIn } from "./words.js";

export function placeOfDefinition({ path, definition }: Located): Place {
  return { path, line: definition.line };
}

/** Where a change shows in the tree of the side that made it. For a removal, that is where the definition was. */
export function placeOfChange(outline: Outline | undefined, { key, before }: SymbolChange, path: string): Place[] {
  const own = outline?.definitions.find((definition) => keyOf(definition) === key);
  if (own) return [{ path, line: own.line }];
  const lastLine = outline?.definitions.reduce((last, { endLine }) => Math.max(last, endLine), 1);
  return before && lastLine !== undefined ? [{ path, line: Math.min(before.definition.line, lastLine) }] : [];
}

/** The first line of a definition that holds a word. */
export function placeOfWord({ path, definition }: Located, text: string, word: string): Place {
  const lines = text.split("\n").slice(definition.line - 1, definition.endLine);
  const index = lines.findIndex((line) => wordsIn(line).includes(word));
  return { path, line: definition.line + Math.max(0, index) };
}

export function distinctPlaces(places: Place[]): Place[] {
  return [...new Map(places.map(({ path, line }) => [`${path}:${line}`, { path, line }])).values()];
}
