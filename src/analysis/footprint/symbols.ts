import type { GitDir } from "../../git/git-dir.js";
import { changesBetween, pathsOf } from "../../git/trees.js";
import type { SymbolAt } from "../../model/declarations/references.js";
import type { Footprint } from "../../model/work.js";
import { changedDefinitions, symbolsOf } from "../declared/definitions.js";
import { definitionBlobs } from "../symbols/readers.js";

const MOST_SYMBOLS = 5000;

/** The named definitions whose code a diff changes. A renamed file's stand under both of its names. */
export async function touchedSymbols(git: GitDir, { base, head, files }: Footprint): Promise<SymbolAt[]> {
  const touched = new Set(files);
  const changes = (await changesBetween(git, base, head)).filter((change) =>
    pathsOf(change).some((path) => touched.has(path)),
  );
  return (await changedDefinitions(definitionBlobs(git), changes)).flatMap(symbolsOf).slice(0, MOST_SYMBOLS);
}
