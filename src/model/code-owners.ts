import picomatch from "picomatch";

/** The first that exists is the one in force. */
export const CODE_OWNERS_PATHS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];

/** A path may hold a line break, which a regular expression's dot would stop at. */
const GLOB = { dot: true, nobrace: true, noextglob: true, nonegate: true, flags: "s" };
const OWNER = /^(@[\w-]+(\/[\w.-]+)?|[^@]+@[^@]+)$/;

/** For each path, the owners on the last line that matches it, as written. */
export function ownersOfPaths(file: string, paths: string[]): string[][] {
  const entries = file.split(/\r\n?|\n/).flatMap((line) => {
    const [pattern = "", ...owners] = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/(?<!\\)\s+/);
    // GitHub skips a line that negates, has a range or misspells an owner, so an earlier one still holds.
    const isSkipped = pattern === "" || /^!|\[.*\]/.test(pattern) || !owners.every((owner) => OWNER.test(owner));
    return isSkipped ? [] : { matches: matcherOf(pattern), owners };
  });
  return paths.map((path) => entries.findLast(({ matches }) => matches(path))?.owners ?? []);
}

/** As in `.gitignore`, except that `docs/*` stops short of nested folders. */
function matcherOf(pattern: string): (path: string) => boolean {
  const bare = pattern
    .replace(/^\/|\/$/g, "")
    .replaceAll("\\ ", " ")
    .replace(/(?<!\\)[()|+"]/g, "\\$&");
  if (bare === "") return () => false;
  const glob = /\/./.test(pattern) ? bare : `**/${bare}`;
  const itself = pattern.endsWith("/") ? [] : [glob];
  const below = pattern.endsWith("/*") ? [] : [`${glob}/**/*`];
  const isMatch = picomatch([...itself, ...below], GLOB);
  return (path) => isMatch(path);
}
