export interface MarkdownLine {
  /** From 1. */
  number: number;
  text: string;
  /** For a line inside a code fence: the line that opened it, and the first word there in lower case. */
  fence?: { openedAt: number; language: string };
}

/** A text's lines as a reader sees them: without hidden comments, and without the fences' own marks. */
export function markdownLines(markdown: string): MarkdownLine[] {
  const lines: MarkdownLine[] = [];
  let open: (NonNullable<MarkdownLine["fence"]> & { mark: string }) | undefined;
  let isHidden = false;
  for (const [index, typed] of markdown.split(/\r\n?|\n/).entries()) {
    const number = index + 1;
    if (open) {
      if (typed.trim().startsWith(open.mark)) open = undefined;
      else lines.push({ number, text: typed, fence: open });
      continue;
    }
    const whole: string = `${isHidden ? "<!--" : ""}${typed}`.replace(/<!--.*?-->/g, "");
    // One in a code span opens nothing.
    const hiddenFrom = whole.replace(/`[^`]*`/g, (span) => " ".repeat(span.length)).indexOf("<!--");
    isHidden = hiddenFrom >= 0;
    const text = isHidden ? whole.slice(0, hiddenFrom) : whole;
    const [, mark, language = ""] = /^(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)/.exec(text.trim()) ?? [];
    if (mark === undefined) lines.push({ number, text });
    else open = { mark, openedAt: number, language: language.toLowerCase() };
  }
  return lines;
}
