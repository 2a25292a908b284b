import { type Meaning, missing, NOT_KNOWN } from "../languages/meaning.js";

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
