import { mapSides, type Sides } from "./resolvers/entries.js";

/** The lines of git's three markers. The target's side lies between the first two. */
export interface Region {
  start: number;
  middle: number;
  end: number;
}

/** git labels its markers with commit ids, which tells them from look-alikes in the file. */
export function regionsOf(text: string, head: string): Region[] {
  const regions: Region[] = [];
  let open: { size: number; start: number; middle?: number } | undefined;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const opening = /^(<+) [0-9a-f]{40}/.exec(line)?.[1];
    if (opening) open = { size: opening.length, start: index + 1 };
    else if (open && line === "=".repeat(open.size)) open.middle ??= index + 1;
    else if (open?.middle && line.startsWith(`${">".repeat(open.size)} ${head}`)) {
      regions.push({ start: open.start, middle: open.middle, end: index + 1 });
      open = undefined;
    }
  }
  return regions;
}

/**
 * Three versions of a file that git merged in its `diff3` style. Each has all that git could merge, and one side's
 * lines in each conflict. Undefined if it shows no conflict.
 */
export function narrowedSides(marked: string, head: string, sides: Sides<string>): Sides<string> | undefined {
  const lines = marked.split(/(?<=\n)/);
  const regions = regionsOf(marked, head);
  const parts = { base: [] as string[], target: [] as string[], head: [] as string[] };
  let at = 0;
  for (const { start, middle, end } of regions) {
    const marker = `${"|".repeat(lines[middle - 1]?.trimEnd().length ?? 0)} `;
    const bars = lines.slice(start, middle).flatMap((line, index) => (line.startsWith(marker) ? start + index : []));
    // A line of the file's own that looks like a marker leaves the sides in doubt.
    const isAmbiguous = lines.slice(middle, end).includes(lines[middle - 1] ?? "");
    const [bar] = bars;
    if (bar === undefined || bars.length > 1 || bar >= middle || isAmbiguous) return undefined;
    const own = {
      target: lines.slice(start, bar),
      base: lines.slice(bar + 1, middle - 1),
      head: lines.slice(middle, end - 1),
    };
    mapSides(parts, (part, side) => part.push(lines.slice(at, start - 1).join(""), own[side].join("")));
    at = end;
  }
  if (regions.length === 0) return undefined;
  return mapSides(parts, (part, side) => {
    const text = part.join("") + lines.slice(at).join("");
    // git adds a line break to a side's last line, so that its marker can follow.
    return at === lines.length && !sides[side].endsWith("\n") ? text.replace(/\r?\n$/, "") : text;
  });
}

/** git moves a file aside to `path~<commit>` when a folder or a link takes its name. */
export function withoutSuffix(path: string): string {
  return path.replace(/~[0-9a-f]{40,}$/, "");
}
