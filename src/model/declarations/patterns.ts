// Declared paths. Only `*`, `?` and `{a,b}` are special, since frameworks name real folders `[id]` and `(group)`.
import { LRUCache } from "lru-cache";
import picomatch from "picomatch";

const SPECIAL = /[*?{]/;
const OPTIONS = { dot: true, noextglob: true, nonegate: true };

const matchers = new LRUCache<string, (path: string) => boolean>({
  max: 5000,
  memoMethod: (glob) => picomatch(glob.replace(/[[\]()|]/g, "\\$&"), OPTIONS),
});

export function isGlob(pattern: string): boolean {
  return SPECIAL.test(pattern);
}

/** A plain path also covers all that lies under it. */
export function covers(pattern: string, path: string): boolean {
  const bare = pattern.replace(/\/$/, "");
  if (path === bare || path.startsWith(`${bare}/`)) return true;
  return isGlob(pattern) && matchers.memo(pattern.endsWith("/") ? `${pattern}**` : pattern)(path);
}

/** The deepest file or folder that holds all that a pattern covers. Empty for the root. */
export function rootOf(pattern: string): string {
  const segments = pattern.split("/").filter(Boolean);
  const firstGlob = segments.findIndex(isGlob);
  return segments.slice(0, firstGlob < 0 ? undefined : firstGlob).join("/");
}

/** Whether some path could fall under both. Where two globs make that hard to tell, the answer is yes. */
export function patternsMeet(a: string, b: string): boolean {
  const [these, those] = [segmentsOf(a), segmentsOf(b)];
  const failed = new Set<string>();
  function meetFrom(i: number, j: number): boolean {
    const [mine, theirs] = [these[i], those[j]];
    if (mine === undefined && theirs === undefined) return true;
    if (failed.has(`${i} ${j}`)) return false;
    failed.add(`${i} ${j}`);
    if (mine === "**" || theirs === "**")
      return (mine !== undefined && meetFrom(i + 1, j)) || (theirs !== undefined && meetFrom(i, j + 1));
    return mine !== undefined && theirs !== undefined && segmentsMeet(mine, theirs) && meetFrom(i + 1, j + 1);
  }
  return covers(a, b) || covers(b, a) || meetFrom(0, 0);
}

function segmentsOf(pattern: string): string[] {
  // Braces that span folders cannot be read a segment at a time.
  const segments = pattern
    .replace(/[^/]*\{[^}]*\/.*$/, "**")
    .split("/")
    .filter(Boolean);
  const mayBeFolder = pattern.endsWith("/") || !(isGlob(pattern) || /.\.\w+$/.test(segments.at(-1) ?? ""));
  return mayBeFolder ? [...segments, "**"] : segments;
}

function segmentsMeet(a: string, b: string): boolean {
  if (!isGlob(a) || !isGlob(b)) return covers(a, b) || covers(b, a);
  const [start, otherStart] = [a, b].map((glob) => glob.replace(/[*?{].*/, "")) as [string, string];
  const [end, otherEnd] = [a, b].map((glob) => glob.replace(/.*[*?}]/, "")) as [string, string];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}
