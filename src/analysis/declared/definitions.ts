// From declared names to the definitions that they mean.
import type { GitDir } from "../../git/git-dir.js";
import { filesWithWords } from "../../git/search.js";
import { type Change, isRegularFile, listFiles, pathsOf, versionsIn } from "../../git/trees.js";
import { type Reference, refersTo, type SymbolAt } from "../../model/declarations/references.js";
import type { Blobs } from "../symbols/blobs.js";
import { type SymbolChange, subjectOf, symbolChanges } from "../symbols/compare.js";
import { type Definition, qualifiedName } from "../symbols/outline.js";
import { hasOutline, loadDefinitions } from "../symbols/readers.js";
import { wordsIn } from "../symbols/words.js";

const NAMED_KINDS: Definition["kind"][] = ["function", "value", "class", "type"];

/** Gives the definitions that a name means in one tree. */
export type Search = (reference: Reference) => SymbolAt[];

/** A change to comments, layout or the file's name alone changes no definition. */
export async function changedDefinitions(blobs: Blobs, changes: Change[]): Promise<SymbolChange[]> {
  const sources = changes.filter((change) => pathsOf(change).every(hasOutline));
  const entries = sources.flatMap(versionsIn).filter(isRegularFile);
  await loadDefinitions(blobs, entries);
  return symbolChanges(blobs, sources).filter(
    (change) => change.kind !== "text" && change.kind !== "moved" && isNamed(subjectOf(change).definition),
  );
}

export function symbolsOf(change: SymbolChange): SymbolAt[] {
  const name = qualifiedName(subjectOf(change).definition);
  const paths = new Set([change.before, change.after].flatMap((located) => located?.path ?? []));
  return [...paths].map((path) => ({ path, name }));
}

/** Reads only the files that mention one of the names. */
export async function searchTree(git: GitDir, blobs: Blobs, tree: string, references: Reference[]): Promise<Search> {
  const words = [...new Set(references.flatMap(({ parts }) => parts?.at(-1) || []))];
  const paths = new Set((await filesWithWords(git, tree, words)).filter(hasOutline));
  const files = paths.size > 0 ? (await listFiles(git, tree)).filter(({ path }) => paths.has(path)) : [];
  await loadDefinitions(blobs, files);
  const symbols = files.flatMap((file) =>
    (blobs.outline(file)?.definitions ?? []).filter(isNamed).map((definition) => ({
      path: file.path,
      name: qualifiedName(definition),
      text: () => blobs.text(file.oid)?.slice(definition.start, definition.end) ?? "",
    })),
  );

  return (reference) => {
    const [first = "", member] = reference.parts ?? [];
    const matches = symbols.filter((symbol) => refersTo(reference, symbol));
    if (member === undefined) {
      // A bare name means a member only if no top-level definition has that name.
      const own = matches.filter(({ name }) => name.split(".")[0] === first);
      return own.length > 0 ? own : matches;
    }
    if (matches.length > 0) return matches;
    // An enum's or a namespace's members are not told apart, so the whole stands for each.
    const whole = { ...reference, parts: [first] };
    const owners = symbols.filter((symbol) => symbol.name === first && refersTo(whole, symbol));
    const hasMembers = ({ path }: SymbolAt) =>
      symbols.some((other) => other.path === path && other.name.startsWith(`${first}.`));
    return owners.filter((owner) => !hasMembers(owner) && wordsIn(owner.text()).includes(member));
  };
}

function isNamed({ kind, name }: Definition): boolean {
  return NAMED_KINDS.includes(kind) && name !== "";
}
