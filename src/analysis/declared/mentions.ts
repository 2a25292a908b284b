// Looks for a declared name in a tree's paths and text. That needs no compiler, so it is quick.
import type { GitDir } from "../../git/git-dir.js";
import { filesByWord } from "../../git/search.js";
import { listFiles } from "../../git/trees.js";
import type { Declaration } from "../../model/declarations/declaration.js";
import { covers } from "../../model/declarations/patterns.js";
import { coversPath, type Reference, referenceTo } from "../../model/declarations/references.js";

export type Names = Pick<Declaration, "files" | "symbols" | "dependencies">;

export interface Mentions {
  /** Whether it names any file. */
  hasPath(reference: Reference): boolean;
  /** The files that hold every part of a name, as a word or as their own name. */
  filesMentioning(reference: Reference): string[];
}

export function referencesIn({ files, symbols, dependencies }: Names): Reference[] {
  const references = [
    ...files.map((text) => ({ text, pattern: text })),
    ...[...symbols, ...dependencies].map(referenceTo),
  ];
  return [...new Map(references.map((reference) => [reference.text, reference])).values()];
}

export async function mentionsIn(git: GitDir, tree: string, references: Reference[]): Promise<Mentions> {
  const words = [...new Set(references.flatMap(({ parts = [] }) => parts).filter(Boolean))];
  const [files, byWord] = await Promise.all([listFiles(git, tree), filesByWord(git, tree, words)]);
  return {
    hasPath: (reference) => files.some(({ path }) => coversPath(reference, path)),
    filesMentioning({ parts = [], within }) {
      const [first = ""] = parts;
      const holdsFirst = (path: string) => byWord.get(first)?.has(path) || `/${path}`.includes(`/${first}.`);
      const holders = [...(byWord.get(parts.at(-1) ?? "") ?? [])];
      return holders.filter((path) => holdsFirst(path) && (within === undefined || covers(within, path)));
    },
  };
}

/** The declared entries of which none of these trees shows any trace. */
export async function unmatchedNames(git: GitDir, trees: string[], names: Names): Promise<string[]> {
  let left = referencesIn(names);
  for (const tree of trees) {
    if (left.length === 0) break;
    const { hasPath, filesMentioning } = await mentionsIn(git, tree, left);
    left = left.filter((reference) => !hasPath(reference) && filesMentioning(reference).length === 0);
  }
  return left.map(({ text }) => text);
}
