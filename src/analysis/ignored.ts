import { covers } from "../model/declarations/patterns.js";
import { ignoreEntryOf } from "../model/ignore-entry.js";

/** Tells whether the `ignore` setting covers a path. The last entry that matches decides. */
export function ignoredBy(ignore: string[]): (path: string) => boolean {
  const entries = ignore.map(ignoreEntryOf).filter(({ glob }) => glob !== "");
  return (path) =>
    entries.findLast(({ glob }) => covers(glob, path) || covers(`${glob}/**`, path))?.takesBack === false;
}
