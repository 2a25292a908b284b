export interface MarkdownLine {
  /** From 1. */
  number: number;
  text: string;
  /**
   * For a line inside a code fence: the line that opened it, and the first word there in lower case.
   * What follows that word counts as the first line inside.
   */
  fence?: { openedAt: number; language: string };
}

/** A fence may open a list's item. */
const OPENING = /^(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})\s*([^\s:]*):?\s*(.*)/s;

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
    // One that stays open takes the rest of the line, so that no later one searches it again.
    const whole: string = `${isHidden ? "<!--" : ""}${typed}`.replace(/<!--.*?(-->|$)/gs, (comment, end) =>
      end ? "" : comment,
    );
    // One in a code span opens nothing.
    const hiddenFrom = whole.replace(/`[^`]*`/g, (span) => " ".repeat(span.length)).indexOf("<!--");
    isHidden = hiddenFrom >= 0;
    const text = isHidden ? whole.slice(0, hiddenFrom) : whole;
    const [, mark, language = "", rest = text] = OPENING.exec(text.trim()) ?? [];
    if (mark !== undefined) open = { mark, openedAt: number, language: language.toLowerCase() };
    if (!open || rest) lines.push({ number, text: rest, fence: open });
  }
  return lines;
}
