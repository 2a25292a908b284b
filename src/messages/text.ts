// Messages are plain text in which backticks mark code. Whatever a user wrote goes in through `code`.

const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out line breaks, terminal escapes and direction overrides, so that text stays on its line. */
export function printable(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Sections with a blank line between them. An empty one is left out. */
export function inSections(sections: string[][]): string {
  return sections.flatMap((lines) => (lines.length > 0 ? lines.map(printable).join("\n") : [])).join("\n\n");
}

/** For an error, or a program's output, that is quoted within a sentence. */
export function oneLine(text: string): string {
  return printable(text.trim().replace(/\s+/g, " "));
}

export function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

export function code(text: string): string {
  const fence = "`".repeat(longestBacktickRun(text) + 1);
  const padding = fence.length > 1 || text === "" ? " " : "";
  return `${fence}${padding}${printable(text)}${padding}${fence}`;
}

/** One word of a command that an agent will paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w./@:+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function shortId(commit: string): string {
  return commit.slice(0, 10);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listed(items: string[], most = 3): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
