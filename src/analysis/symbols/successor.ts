import type { Located, SymbolChange } from "./compare.js";
import { isLink, type Outline } from "./outline.js";

export interface TreeReader {
  outline(path: string): Outline | undefined;
  text(path: string): string | undefined;
}

/** What took the place of a removed definition: its namesake in another file, or its code under another name. */
export function successorOf(
  { before: gone, after }: SymbolChange,
  changes: SymbolChange[],
  [earlier, later]: [TreeReader, TreeReader],
): Located | undefined {
  if (!gone || after || isLink(gone.definition) || ["", "default"].includes(gone.definition.name)) return undefined;
  const { name, owner, exportedAs } = gone.definition;
  const candidates = changes
    .flatMap((change) => (change.kind === "added" && change.after) || [])
    .filter(({ definition }) => !isLink(definition) && definition.kind !== "file" && definition.owner === owner)
    .filter(({ definition }) => (definition.exportedAs === undefined) === (exportedAs === undefined));

  function isRenamed(other: Located, original: Located): boolean {
    const unnamed = (code: string) => code.replaceAll(other.definition.name, name);
    return (
      other.path === original.path &&
      nameAbove(other, later) === nameAbove(original, earlier) &&
      unnamed(codeOf(other, later)) === unnamed(codeOf(original, earlier))
    );
  }
  const [successor, rival] = candidates.filter((other) => other.definition.name === name || isRenamed(other, gone));
  return rival ? undefined : successor;
}

function codeOf({ path, definition: { start, end } }: Located, version: TreeReader): string {
  return version.text(path)?.slice(start, end) ?? "";
}

/** Two short definitions can read alike by chance, but seldom in the same place. */
function nameAbove({ path, definition }: Located, { outline }: TreeReader): string | undefined {
  return outline(path)?.definitions.findLast((other) => other.start < definition.start && !isLink(other))?.name;
}
