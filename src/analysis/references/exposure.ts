// Finds the code that can be wrong in the merged tree though it is right in both parents: what one side wrote, where
// the other side's changes may affect it.

import { posix } from "node:path";
import { type Change, pathsOf } from "../../git/trees.js";
import { fingerprintOf, type Item, type Source } from "../languages/items.js";
import { type Location, locationsIn } from "../languages/meaning.js";
import { keyOf } from "../symbols/compare.js";
import { grouped, remembered } from "../symbols/maps.js";
import { EVERYTHING } from "../symbols/outline.js";
import type { Parent, Sides } from "./sides.js";

const fingerprints = new WeakMap<Item[], Map<string, Item[]>>();

function copiesIn(items: Item[], item: Item): number {
  return remembered(fingerprints, items, () => grouped(items, fingerprintOf)).get(fingerprintOf(item))?.length ?? 0;
}

/** Whether this version of a file has the item, with the same code. */
export function hasSame(source: Source | undefined, item: Item): boolean {
  return source !== undefined && copiesIn(source.items, item) > 0;
}

/** Whether it has the item, but with other code. */
export function hasOtherVersion(source: Source | undefined, item: Item): boolean {
  return !hasSame(source, item) && (source?.definitions.some((other) => keyOf(other) === keyOf(item)) ?? false);
}

export function sourceIn({ resolver, pathInParent }: Parent, path: string): Source | undefined {
  return resolver.tree.source(pathInParent(path));
}

export function editedFiles({ fileChanges }: Parent): string[] {
  return fileChanges.flatMap(({ after }) => after?.path ?? []);
}

export function exposedLocations(sides: Sides, isSkipped: (path: string) => boolean): Location[] {
  const { merged, target, head } = sides;
  const byHead = new Set(editedFiles(target));
  const byTarget = new Set(editedFiles(head));
  // The target may have changed hundreds of files since, and few of them are worth parsing.
  const changes = target.fileChanges.filter((change) => !pathsOf(change).every(isSkipped));
  const isConcerned = concernOf(sides, changes);
  const paths = [...new Set([...byHead, ...[...byTarget].filter((path) => isConcerned(merged.tree.text(path) ?? ""))])];
  return paths
    .filter((path) => !isSkipped(path))
    .flatMap((path) => {
      const parents = [byHead.has(path) ? [target] : [], byTarget.has(path) ? [head] : []].flat();
      const earlier = parents.map((parent) =>
        parent.pathInParent(path) === path ? sourceIn(parent, path) : undefined,
      );
      return locationsIn(path, exposedIn(merged.tree.source(path)?.items ?? [], earlier));
    });
}

/** `earlier` holds the file as it was before each side that edited it did so. */
function exposedIn(items: Item[], earlier: (Source | undefined)[]): Item[] {
  const fresh = new Set(
    items.filter((item) => earlier.some((source) => !source || copiesIn(source.items, item) < copiesIn(items, item))),
  );
  // Under another import or another base, old code means something new.
  const isRebound = ({ kind, bases, name }: Item) =>
    (kind === "import" || bases?.length) &&
    name !== "" &&
    earlier.every((source) => source?.items.some((other) => other.name === name));
  if ([...fresh].some(isRebound)) return items;
  const kept = new Set(items.map(keyOf));
  const lost = earlier.flatMap((source) => source?.items ?? []).filter((item) => !kept.has(keyOf(item)));
  const shrunk = new Set(lost.flatMap(({ form, owner }) => (form === "function" && owner) || []));
  // A type that has lost a method may no longer fit where it did.
  const passesShrunk = ({ uses }: Item) =>
    shrunk.size > 0 &&
    uses.some(({ given = [], call }) => [given, ...(call?.values ?? [])].some(([name = ""]) => shrunk.has(name)));
  // An unchanged import or subclass can still clash with the definitions around it.
  return items.filter(
    (item) =>
      fresh.has(item) || passesShrunk(item) || item.bases?.length || (item.kind === "import" && earlier.length > 1),
  );
}

/** Tells whether a text mentions anything whose shape the head has changed. */
function concernOf({ merged, target }: Sides, changes: Change[]): (text: string) => boolean {
  if (target.hasOtherSetUp) return () => true;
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
      // Subtypes, matches and the users of a wildcard import can break without ever mentioning the name.
      const isOnOldType = was !== undefined && item.parent !== undefined && hasSame(was, item.parent);
      if (isOnOldType && (item.isAbstract || item.form === "variant")) return () => true;
      if (item.form === "wildcard" && was && !hasSame(is, item)) return () => true;
      words.add(item.name);
      if (item.form !== "function" || /^(constructor|__init__)$/.test(item.name)) words.add(item.owner ?? "");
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
