import type { Change } from "../../git/trees.js";
import type { ChangedDefinition } from "../../messages/findings/changes.js";
import type { Item } from "../languages/items.js";
import type { Location } from "../languages/meaning.js";
import { keyOf, nameOf, type SymbolChange, subjectOf, symbolChanges } from "../symbols/compare.js";
import { grouped, remembered } from "../symbols/maps.js";
import { qualifiedName } from "../symbols/outline.js";
import { successorOf, type TreeReader } from "../symbols/successor.js";
import type { NewFault } from "./new-faults.js";
import type { Resolver } from "./resolver.js";
import type { Parent, Sides } from "./sides.js";

/** The faults that one change causes. */
export interface Breakage {
  faults: [NewFault, ...NewFault[]];
  /** Missing where no definition is to blame. */
  change?: SymbolChange;
}

const changesByFile = new WeakMap<Change, SymbolChange[]>();

function changesOf({ blobs }: Sides, files: Change[]): SymbolChange[] {
  return files.flatMap((file) => remembered(changesByFile, file, () => symbolChanges(blobs, [file])));
}

/** How an item differs from a parent to the merged tree. `side` tells which of the two the location is in. */
export function changeOf(
  sides: Sides,
  parent: Parent,
  { path, item }: Location,
  side: "before" | "after",
): SymbolChange | undefined {
  let definition: Item | undefined = item;
  while (definition.isImplicit && definition.parent) definition = definition.parent;
  const key = keyOf(definition);
  const files = parent.fileChanges.filter((file) => file[side]?.path === path);
  const changes = changesOf(sides, files);
  return changes.find((change) => change.key === key && change.kind !== "text");
}

export function breakagesOf(sides: Sides, faults: NewFault[]): Breakage[] {
  const traced = faults.map((fault) => ({ fault, change: likeliestChange(sides, fault) }));
  const groups = grouped(traced, ({ fault, change }) => {
    if (fault.kind === "duplicate") return `duplicate ${fault.at.item.owner} ${fault.name}`;
    if (!change || fault.kind === "unused") return `${fault.at.path} ${fault.name}`;
    const { path } = change.before ?? subjectOf(change);
    // All faults that come from one deleted file form one group.
    return `${fault.sound === sides.head} ${path} ${sides.merged.tree.has(path) ? change.key : ""}`;
  });
  return [...groups.values()].flatMap((group) => {
    const rank = ({ fault }: { fault: NewFault }) => Number(fault.isGuess) * 2 + Number(fault.sound !== sides.head);
    const [first, ...rest] = group.toSorted((a, b) => rank(a) - rank(b));
    return first ? { change: first.change, faults: [first.fault, ...rest.map(({ fault }) => fault)] } : [];
  });
}

function likeliestChange(sides: Sides, { sound, reached, against, at }: NewFault): SymbolChange | undefined {
  const changes = [
    ...reached.slice(0, 1).map((location) => changeOf(sides, sound, location, "before")),
    ...against.map((location) => changeOf(sides, sound, location, "after")),
    ...reached.map((location) => changeOf(sides, sound, location, "before")),
  ].filter((change) => change !== undefined);
  return changes.find(({ kind }) => kind !== "body") ?? changes[0] ?? changeOf(sides, sound, at, "after");
}

/** One side's change, as a finding tells it. */
export function described(sides: Sides, parent: Parent, change: SymbolChange): ChangedDefinition {
  const { tree } = sides.merged;
  const { path, definition } = subjectOf(change);
  const versionOf = ({ tree }: Resolver): TreeReader => ({
    outline: (file) => tree.source(file),
    text: (file) => tree.text(file),
  });
  const near = parent.fileChanges.filter(
    ({ after }) => after && (after.path === path || tree.text(after.path)?.includes(definition.name)),
  );
  const successor = change.after
    ? undefined
    : successorOf(change, changesOf(sides, near), [versionOf(parent.resolver), versionOf(sides.merged)]);
  const { start, bodyStart, kind } = definition as Item;
  const header = change.after && kind !== "import" ? tree.text(path)?.slice(start, bodyStart) : undefined;
  return {
    name: nameOf(change),
    kind: tree.has(path) || successor ? change.kind : "deleted",
    path,
    line: definition.line,
    isImport: kind === "import",
    from: change.before?.path,
    signature: header?.replace(/[\s:=]+$/, ""),
    successor: successor && { name: qualifiedName(successor.definition), path: successor.path },
  };
}
