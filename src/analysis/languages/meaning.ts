import type { Item } from "./items.js";

/** An item in one tree. */
export interface Location {
  path: string;
  item: Item;
}

/**
 * A place that cannot be read, and that may define a missing name. `open`: any unknown place. `base`: a type that
 * inherits from outside the tree. `source`: a wildcard import, a macro or the like, which counts only when it is new.
 */
export type Doubt = { kind: "open" } | { kind: "base" | "source"; location: Location };

export interface Module {
  kind: "module";
  /** A file or a folder, as its language has it. */
  path: string;
  /** For a module inside a file. */
  item?: Item;
  /** The same module as other builds have it. */
  twins?: Module[];
  /** For a package, which any folder or library may add to. */
  package?: string;
}

export interface Found {
  kind: "found";
  /** Overloads, or versions for different builds. */
  locations: Location[];
  doubts: Doubt[];
  /** It was reached through a value, and not through a type or a module. */
  isBound?: boolean;
}

export interface Missing {
  kind: "missing";
  doubts: Doubt[];
}

/** Where a route leads in one tree. */
export type Meaning =
  | Module
  | Found
  | Missing
  | { kind: "instance"; type: Location }
  | { kind: "super"; type: Location }
  | { kind: "wrapped"; inner: Meaning }
  | { kind: "method"; result: Meaning }
  | { kind: "basic"; family: string }
  /** It exists, and cannot be read: a dependency that a manifest names, or a file in another language. */
  | { kind: "outside" }
  | { kind: "unknown" };

export const NOT_KNOWN: Meaning = { kind: "unknown" };
export const OUTSIDE: Meaning = { kind: "outside" };
export const OPEN: Doubt = { kind: "open" };

export function missing(doubts: Doubt[] = []): Missing {
  return { kind: "missing", doubts };
}

/** Undefined for an empty list, so that the search can go on. */
export function found(locations: Location[]): Found | undefined {
  return locations.length > 0 ? { kind: "found", locations, doubts: [] } : undefined;
}

export function locationsIn(path: string, items: Item[], isWanted: (item: Item) => unknown = () => true): Location[] {
  return items.filter(isWanted).map((item) => ({ path, item }));
}

export function isSameLocation(one: Location, other: Location): boolean {
  return one.item === other.item && one.path === other.path;
}

/** The first of some places to look that has the name. Otherwise it is missing, with the doubts of them all. */
export function firstOf<Place>(places: Iterable<Place>, look: (place: Place) => Meaning): Meaning {
  const doubts: Doubt[] = [];
  for (const place of places) {
    const meaning = look(place);
    if (meaning.kind !== "missing") return meaning;
    doubts.push(...meaning.doubts);
  }
  return missing(doubts);
}

/** All that several places offer under one name. */
export function joined(meanings: Meaning[]): Meaning {
  const doubts = meanings.flatMap((each) => ("doubts" in each ? each.doubts : []));
  const present = meanings.filter(({ kind }) => kind !== "missing");
  if (present.length === 0) return missing(doubts);
  if (!present.every((each) => each.kind === "found")) return agreed(present);
  return {
    kind: "found",
    locations: present.flatMap(({ locations }) => locations),
    doubts,
    isBound: present[0]?.isBound,
  };
}

/** The one meaning that several versions of a definition share. */
export function agreed([first = NOT_KNOWN, ...rest]: Meaning[]): Meaning {
  return rest.every((other) => isSameMeaning(first, other)) ? first : NOT_KNOWN;
}

function isSameMeaning(one: Meaning, other: Meaning): boolean {
  if (one.kind === "instance" && other.kind === "instance") {
    // Rust may define one struct twice, for two builds, and give both the same methods.
    const [{ path, item }, twin] = [one.type, other.type.item];
    const isTwin = item.name === twin.name && item.parent === twin.parent && item.condition?.startsWith("#") === true;
    return path === other.type.path && (item === twin || isTwin);
  }
  if (one.kind === "wrapped" && other.kind === "wrapped") return isSameMeaning(one.inner, other.inner);
  if (one.kind === "module" && other.kind === "module") return one.path === other.path && one.item === other.item;
  return one.kind === "basic" && other.kind === "basic" && one.family === other.family;
}
