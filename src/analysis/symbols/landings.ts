import { type Versions, versionsOf } from "../../git/landings.js";
import type { Entry } from "../../git/trees.js";
import type { Cause } from "../../model/verdict.js";
import { causeOf, causesOfPaths, distinctCauses } from "../causes.js";
import type { Merge } from "../merge.js";
import type { Blobs } from "./blobs.js";
import { hashOf, keyOf, type SymbolChange, subjectOf } from "./compare.js";
import { remembered } from "./maps.js";

/**
 * The target's landings that made a change, newest first. Lines would not do: a removed definition has none, and a
 * later edit to its body or comments would take the blame for its shape.
 */
export async function causesOfChange(
  merge: Merge,
  blobs: Blobs,
  change: SymbolChange,
  parts: ("shape" | "body")[],
): Promise<Cause[]> {
  const { path, definition } = subjectOf(change);
  const earlierPath = change.before?.path ?? path;
  const paths = change.kind === "moved" ? [earlierPath] : [...new Set([path, earlierPath])];
  const versions = await versionsOf(merge.git, { from: merge.head, to: merge.target }, paths);
  const turns = await turnsAmong(versions, async (file) => {
    await blobs.load(file ? [file.oid] : []);
    const found = (file && blobs.outline(file))?.definitions.filter((other) => keyOf(other) === change.key) ?? [];
    return parts.map((part) => hashOf(found, part)).join();
  });
  const causes = turns.length > 0 ? turns : await causesOfPaths(merge, paths);
  return distinctCauses(causes).map((cause) => ({ ...cause, path, line: definition.line }));
}

/** The landings that changed a file's state, newest first. Halving spares most versions of a busy file from being parsed. */
export function turnsAmong(
  { first, landings }: Versions,
  stateOf: (file?: Entry) => Promise<string>,
): Promise<Cause[]> {
  const files = [first, ...landings.map(({ file }) => file)];
  const states = new Map<number, Promise<string>>();
  const stateAt = (index: number) => remembered(states, index, () => stateOf(files[index]));

  async function turnsBetween(low: number, high: number): Promise<Cause[]> {
    if ((await stateAt(low)) === (await stateAt(high))) return [];
    const landing = landings[low];
    if (high === low + 1 && landing) return [causeOf(landing)];
    const middle = (low + high) >> 1;
    return [...(await turnsBetween(middle, high)), ...(await turnsBetween(low, middle))];
  }
  return turnsBetween(0, landings.length);
}
