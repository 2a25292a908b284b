// The index that finds a piece of work's neighbours. It may offer too many, and must never miss one.
import { rootOf, withFolders } from "./declarations/patterns.js";
import { referenceTo } from "./declarations/references.js";
import { isGeneratedPath } from "./generated-paths.js";
import type { Work } from "./work.js";

/** Marks work that declares any dependency. */
export const RELIES = "relies";

export interface Lookup {
  keys: string[];
  prefixes: string[];
}

export function afterKey(name: number | string): string {
  return `after:${name}`;
}

/** What the work is filed under. */
export function keysOf(work: Work): string[] {
  const { touchedPaths, touchedNames, changing, needed } = termsOf(work);
  const { dependencies, after } = work.declaration;
  return distinct([
    ...[...touchedPaths, ...changing.roots].map((path) => `changes:${path}`),
    ...needed.roots.map((path) => `needs:${path}`),
    ...touchedNames.map((name) => `touches#${name}`),
    ...changing.names.map((name) => `changes#${name}`),
    ...needed.names.map((name) => `needs#${name}`),
    ...after.map(afterKey),
    ...(dependencies.length > 0 ? [RELIES] : []),
  ]);
}

/** Where its neighbours are filed. Two that only rely on one thing are none, nor are namesakes in two files. */
export function lookupFor(work: Work): Lookup {
  const { touchedPaths, touchedNames, changing, needed } = termsOf(work);
  const crossed = (kinds: string[], terms: string[]) => kinds.flatMap((kind) => terms.map((term) => kind + term));
  const below = (roots: string[]) => roots.map((root) => root && `${root}/`);
  return {
    keys: distinct([
      ...crossed(["changes:", "needs:"], [...touchedPaths, ...changing.roots].flatMap(withFolders)),
      ...crossed(["changes:"], needed.roots.flatMap(withFolders)),
      ...crossed(["changes#", "needs#"], [...touchedNames, ...changing.names]),
      ...crossed(["touches#"], [...changing.names, ...needed.names]),
      ...crossed(["changes#"], needed.names),
    ]),
    prefixes: distinct([
      ...crossed(["changes:", "needs:"], below(changing.roots)),
      ...crossed(["changes:"], below(needed.roots)),
    ]),
  };
}

interface Terms {
  roots: string[];
  names: string[];
}

function termsOf({ declaration, footprint }: Work) {
  const declared = termsIn(declaration.symbols);
  const files = declaration.files.filter((pattern) => !isGeneratedPath(pattern)).map(rootOf);
  return {
    touchedPaths: footprint?.files ?? [],
    touchedNames: footprint?.symbols?.flatMap(({ name }) => name.split(".")) ?? [],
    changing: { ...declared, roots: [...declared.roots, ...files] },
    needed: termsIn(declaration.dependencies),
  };
}

function termsIn(entries: string[]): Terms {
  const references = entries.map(referenceTo);
  return {
    roots: references.map(({ within, pattern }) => rootOf(within ?? pattern ?? "")),
    names: references.flatMap(({ parts }) => parts ?? []),
  };
}

function distinct(keys: string[]): string[] {
  return [...new Set(keys)];
}
