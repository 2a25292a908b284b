import type { Location } from "../languages/meaning.js";
import { keyOf } from "../symbols/compare.js";
import { hasSame, sourceIn } from "./exposure.js";
import type { Sides } from "./sides.js";

/** The definitions whose merged code neither side has seen. */
export function editedTwice({ merged, target, head }: Sides, locations: Location[]): Location[] {
  return locations.filter(({ path, item }) => {
    if (
      item.isImplicit ||
      item.name === "" ||
      (item.kind !== "function" && item.kind !== "value") ||
      !merged.tree.has(path)
    )
      return false;
    return [target, head].every((parent) => {
      const source = sourceIn(parent, path);
      return !hasSame(source, item) && source?.definitions.some((other) => keyOf(other) === keyOf(item));
    });
  });
}
