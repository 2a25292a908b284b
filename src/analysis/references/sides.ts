import { type Change, isRegularFile, pathsOf, versionsIn } from "../../git/trees.js";
import { type LanguageEntry, listingOf, loadLanguage } from "../languages/all.js";
import type { Source } from "../languages/items.js";
import { type Contents, SourceTree } from "../languages/source-tree.js";
import type { Merge } from "../merge.js";
import type { Blobs } from "../symbols/blobs.js";
import { folderOf } from "../symbols/folders.js";
import { loadDefinitions } from "../symbols/readers.js";
import { Resolver } from "./resolver.js";

/** Up to this many files of a language, one read of them all is quicker than a read for each step of an import. */
const FEW_FILES = 600;

/** A parent of the merge, and how the merged tree differs from it: by the other side's work. */
export interface Parent {
  resolver: Resolver;
  fileChanges: Change[];
  /** In any language. */
  changedPaths: string[];
  hasOtherSetUp: boolean;
  pathInParent(path: string): string;
}

type ParentTree = Omit<Parent, "resolver"> & { tree: SourceTree };

/** The three trees of a merge, for one language. */
export interface Sides {
  blobs: Blobs;
  merged: Resolver;
  target: Parent;
  head: Parent;
  /** The files that were wanted and cannot be read: too large, or not parsed. */
  unreadable: Map<string, "size" | "syntax">;
}

export function changesIn(listing: LanguageEntry, changes: Change[]): Change[] {
  return changes.flatMap((change) => {
    const [before, after] = [change.before, change.after].map((entry) =>
      entry && isRegularFile(entry) && listingOf(entry.path) === listing ? entry : undefined,
    );
    return before || after ? [{ before, after }] : [];
  });
}

/** Resolving a name cannot wait for git, so `examine` is repeated until every file that it asks for is loaded. */
export async function withSides<Result>(
  merge: Merge,
  listing: LanguageEntry,
  blobs: Blobs,
  examine: (sides: Sides) => Result,
): Promise<Result> {
  const [{ language }, entries, landing, unseen] = await Promise.all([
    loadLanguage(listing),
    merge.mergedFiles(),
    merge.landingChanges(),
    merge.unseenChanges(),
  ]);
  const files = new Map(entries.filter(isRegularFile).map(({ path, oid }) => [path, oid]));
  const wanted = new Map<string, string>();
  const unreadable: Sides["unreadable"] = new Map();
  const contents: Contents = {
    text(path, oid) {
      if (!blobs.recall(oid)) wanted.set(oid, path);
      else if (blobs.isOversized(oid) && files.get(path) === oid) unreadable.set(path, "size");
      return blobs.text(oid);
    },
    source(path, oid) {
      const source = contents.text(path, oid) === undefined ? undefined : (blobs.outline({ path, oid }) as Source);
      if (source?.hasSyntaxErrors) unreadable.set(path, "syntax");
      return source;
    },
  };
  const merged = new SourceTree(files, contents);
  function parentBefore(changes: Change[]): ParentTree {
    const earlier = new Map(files);
    for (const { after } of changes) if (after) earlier.delete(after.path);
    for (const { before } of changes) if (before && isRegularFile(before)) earlier.set(before.path, before.oid);
    const fileChanges = changesIn(listing, changes);
    const paths = new Map(fileChanges.map(({ before, after }) => [after?.path, before?.path]));
    return {
      tree: new SourceTree(earlier, contents),
      changedPaths: changes.flatMap(pathsOf),
      hasOtherSetUp: changes.some((change) => listing.changesSetUp?.(change)),
      fileChanges,
      pathInParent: (path: string) => paths.get(path) ?? path,
    };
  }
  const [target, head] = [parentBefore(landing), parentBefore(unseen)];
  const parentOf = ({ tree, ...side }: ParentTree): Parent => ({ ...side, resolver: new Resolver(tree, language) });

  const own = entries.filter(({ path }) => listingOf(path) === listing);
  await loadDefinitions(blobs, [...target.fileChanges, ...head.fileChanges].flatMap(versionsIn));
  for (;;) {
    const parents = { target: parentOf(target), head: parentOf(head) };
    const result = examine({ blobs, merged: new Resolver(merged, language), ...parents, unreadable });
    if (wanted.size === 0) return result;
    const folders = new Set([...wanted.values()].map(folderOf));
    const near = own.filter(({ path }) => own.length <= FEW_FILES || folders.has(folderOf(path)));
    await blobs.load([...wanted.keys(), ...near.map(({ oid }) => oid)]);
    wanted.clear();
  }
}
