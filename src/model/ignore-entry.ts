import { covers, MOST_ALTERNATIVES, writtenOut } from "./declarations/patterns.js";

interface IgnoreEntry {
  /** From the root, with no slash at either end. */
  glob: string;
  /** It began with `!`. */
  takesBack: boolean;
}

function ignoreEntryOf(typed: string): IgnoreEntry {
  // Only someone who escapes brackets writes a backslash before a closing one. Any other is a path from Windows.
  const unescaped = /\\[\])]/.test(typed) ? typed.replace(/\\([[\]()])/g, "$1") : typed;
  const names = unescaped.replace(/^!\s*/, "").split(/[\\/]/);
  return { glob: names.filter((name) => name !== "" && name !== ".").join("/"), takesBack: typed.startsWith("!") };
}

export function faultInIgnoreEntry(typed: string): string | undefined {
  const { glob } = ignoreEntryOf(typed);
  if (glob === "") return "an entry names the whole repository; list folders in it, or turn rules off under rules";
  if (glob.split("/").includes("..")) return "an entry holds .., but each starts at the repository's root";
  if (!writtenOut(glob)) return `an entry's braces give more than ${MOST_ALTERNATIVES} patterns`;
  return undefined;
}

/** Tells whether the `ignore` setting covers a path. The last entry that matches decides. */
export function ignoredBy(ignore: string[]): (path: string) => boolean {
  const entries = ignore.map(ignoreEntryOf).filter(({ glob }) => glob !== "");
  return (path) =>
    entries.findLast(({ glob }) => covers(glob, path) || covers(`${glob}/**`, path))?.takesBack === false;
}
