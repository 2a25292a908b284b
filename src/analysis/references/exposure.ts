// Which code of the merged tree can be wrong where neither parent is: what one side wrote, if the other's work bears on it.

import { posix } from "node:path";
import { type Change, pathsOf } from "../../git/trees.js";
import { fingerprintOf, type Item, type Source } from "../languages/items.js";
import { type Site, sitesIn } from "../languages/meaning.js";
import { remembered } from "../symbols/maps.js";
import { EVERYTHING } from "../symbols/outline.js";
import type { Parent, Sides } from "./sides.js";

const fingerprints = new WeakMap<Source, Set<string>>();

/** Whether this version of a file has the same item. */
export function holds(source: Source | undefined, item: Item): boolean {
  return (
    source !== undefined &&
    remembered(fingerprints, source, () => new Set(source.items.map(fingerprintOf))).has(fingerprintOf(item))
  );
}

export function sourceIn({ resolver, pathInParent }: Parent, path: string): Source | undefined {
  return resolver.tree.source(pathInParent(path));
}

export function editedFiles({ fileChanges }: Parent): string[] {
  return fileChanges.flatMap(({ after }) => after?.path ?? []);
}

export function exposedSites(sides: Sides, isSkipped: (path: string) => boolean): Site[] {
  const { merged, target, head } = sides;
  const byHead = new Set(editedFiles(target));
  const byTarget = new Set(editedFiles(head));
  // The target may have changed hundreds of files since, and few of them are worth parsing.
  const isConcerned = concernOf(
    sides,
    target.fileChanges.filter((change) => !pathsOf(change).every(isSkipped)),
  );
  const paths = [...new Set([...byHead, ...[...byTarget].filter((path) => isConcerned(merged.tree.text(path) ?? ""))])];
  return paths
    .filter((path) => !isSkipped(path))
    .flatMap((path) => {
      const items = merged.tree.source(path)?.items ?? [];
      if (byHead.has(path) && byTarget.has(path)) return sitesIn(path, items);
      const parent = byHead.has(path) ? target : head;
      const earlier = parent.pathInParent(path) === path ? sourceIn(parent, path) : undefined;
      const fresh = items.filter((item) => !holds(earlier, item));
      // Under another import or another base, old code means something new.
      const isRebound = (item: Item) =>
        (item.kind === "import" || item.bases !== undefined) &&
        earlier?.items.some(({ name }) => name !== "" && name === item.name);
      return sitesIn(
        path,
        fresh.some(isRebound) ? items : items.filter((item) => fresh.includes(item) || item.bases !== undefined),
      );
    });
}

/** Tells whether a text mentions anything whose shape the head has changed. */
function concernOf({ merged, target }: Sides, changes: Change[]): (text: string) => boolean {
  if (target.hasOtherManifest) return () => true;
  const words = new Set<string>();
  function addFile(path: string): void {
    for (const name of path.split("/").slice(-2)) words.add(posix.parse(name).name);
  }
  for (const { before, after } of changes) {
    const [was, is] = [before && target.resolver.tree.source(before.path), after && merged.tree.source(after.path)];
    const isMoved = before !== undefined && before.path !== after?.path;
    if (isMoved) addFile(before.path);
    const changed = [...reshaped(was, isMoved ? undefined : is), ...reshaped(is, was)];
    for (const item of changed) {
      // Heirs, matches and whatever came through a wildcard may never spell the name.
      const isOnOldType = was !== undefined && item.parent !== undefined && holds(was, item.parent);
      if (
        (isOnOldType && (item.isAbstract || item.form === "variant")) ||
        (item.form === "wildcard" && was && !holds(is, item))
      )
        return () => true;
      words
        .add(item.name)
        .add(item.form === "function" && !/^(constructor|__init__)$/.test(item.name) ? "" : (item.owner ?? ""));
      if (before && (item.exportedAs === "default" || item.exportedAs === EVERYTHING)) addFile(before.path);
    }
  }
  const list = [...words].filter(Boolean);
  return (text) => list.some((word) => text.includes(word));
}

function reshaped(source: Source | undefined, other: Source | undefined): Item[] {
  const shapeOf = ({ owner, name, shape, exportedAs }: Item) => `${owner} ${name} ${shape.hash} ${exportedAs}`;
  const kept = new Set(other?.items.map(shapeOf));
  return source?.items.filter((item) => item.form !== "code" && !kept.has(shapeOf(item))) ?? [];
}
