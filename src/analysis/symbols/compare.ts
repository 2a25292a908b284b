import { type Change, isRegularFile } from "../../git/trees.js";
import type { Blobs } from "./blobs.js";
import { grouped } from "./maps.js";
import { type Definition, EVERYTHING, type Outline, qualifiedName } from "./outline.js";

/** `text` is a change to comments or layout alone, and `moved` one to the file's name alone. */
export type ChangeKind = "added" | "removed" | "shape" | "body" | "text" | "moved";

export interface Located {
  path: string;
  definition: Definition;
}

export interface SymbolChange {
  kind: ChangeKind;
  /** The same in every version of a file. See `keyOf`. */
  key: string;
  before?: Located;
  after?: Located;
}

/** A definition with no name is known by its text, so an edit to it is a removal and an addition. */
export function keyOf(definition: Definition): string {
  if (definition.name === "") return `${definition.kind} ${definition.text}`;
  return definition.kind === "export" ? `export ${definition.name}` : qualifiedName(definition);
}

/** The definition as it stands, or as it last stood. */
export function subjectOf({ before, after }: SymbolChange): Located {
  return (after ?? before) as Located;
}

export function hashOf(definitions: Definition[], part: "shape" | "body" | "text"): string {
  return definitions.map((definition) => (part === "text" ? definition.text : definition[part].hash)).join();
}

/** The symbols that a diff touches. Only blobs that are loaded are read. */
export function symbolChanges(blobs: Blobs, changes: Change[]): SymbolChange[] {
  return changes.flatMap((change) => {
    // Its definitions are unknown, which is not the same as gone.
    if (change.after && blobs.isOversized(change.after.oid)) return [];
    const [before, after] = [change.before, change.after].map((entry) => ({
      path: entry?.path ?? "",
      outline: entry && isRegularFile(entry) ? blobs.outline(entry) : undefined,
    }));
    if ([before, after].some((version) => version?.outline?.isUnreadable)) return [];
    return before && after ? compareOutlines(before, after) : [];
  });
}

interface FileVersion {
  path: string;
  outline?: Outline;
}

function compareOutlines(before: FileVersion, after: FileVersion): SymbolChange[] {
  const earlier = grouped(before.outline?.definitions ?? [], keyOf);
  const later = grouped(after.outline?.definitions ?? [], keyOf);
  return [...new Set([...later.keys(), ...earlier.keys()])].flatMap((key) => {
    const [was, is] = [earlier.get(key) ?? [], later.get(key) ?? []];
    const kind = kindOfChange(was, is) ?? (before.path === after.path ? undefined : "moved");
    if (kind === undefined) return [];
    return { kind, key, before: firstDifferent(before.path, was, is), after: firstDifferent(after.path, is, was) };
  });
}

function kindOfChange(was: Definition[], is: Definition[]): ChangeKind | undefined {
  if (was.length === 0) return "added";
  if (is.length === 0) return "removed";
  return (["shape", "body", "text"] as const).find((part) => hashOf(was, part) !== hashOf(is, part));
}

function firstDifferent(path: string, own: Definition[], others: Definition[]): Located | undefined {
  const definition = own.find(({ text }) => !others.some((other) => other.text === text)) ?? own[0];
  return definition && { path, definition };
}

/** What a reader would call the thing that changed. Where it has no name of its own, that is its file. */
export function nameOf(change: SymbolChange): string {
  const { path, definition } = subjectOf(change);
  const isNameless = definition.kind === "file" || ["", "default", EVERYTHING].includes(definition.name);
  return isNameless ? path : qualifiedName(definition);
}
