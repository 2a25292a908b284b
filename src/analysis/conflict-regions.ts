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
