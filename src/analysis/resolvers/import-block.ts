// Tools move imports about, and git then merges one half of a move and leaves the other in conflict. So the imports at
// the top of a file are merged from the files as they were committed.
import { endOfLine, type Group, mapSides, type Sides } from "./entries.js";

export function importsDiffer(texts: Sides<string>, groups: Sides<Group>): boolean {
  const { target, head } = mapSides(texts, (text, side) => text.slice(0, endOfImports(groups[side]) ?? 0));
  return target !== head;
}

/** `texts` as they are, unless all six versions have their imports in one block at the top. */
export function withImportsOf(
  committed: Sides<string>,
  committedGroups: Sides<Group>,
  texts: Sides<string>,
  groups: Sides<Group>,
): Sides<string> {
  const [ends, starts] = [mapSides(committedGroups, endOfImports), mapSides(groups, endOfImports)];
  if ([...Object.values(ends), ...Object.values(starts)].includes(undefined)) return texts;
  return mapSides(texts, (text, side) => {
    const [before, after] = [committed[side], text];
    return before.slice(0, endOfLine(before, ends[side] ?? 0)) + after.slice(endOfLine(after, starts[side] ?? 0));
  });
}

function endOfImports({ entries }: Group): number | undefined {
  const last = entries.findLastIndex(({ isImport }) => isImport);
  return entries.slice(0, last).every(({ isImport }) => isImport) ? entries[last]?.end : undefined;
}
