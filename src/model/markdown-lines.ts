import MarkdownIt, { type Token } from "markdown-it";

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

const parser = new MarkdownIt("zero", { html: true }).enable(["fence", "html_block", "html_inline", "backticks"]);

/** Indentation, a bullet and a tag's `<`. The parser never sees them, so it finds a fence however that is nested. */
const PREFIX = /^\s*(?:(?:[-*+]|\d+[.)])\s+(?=```|~~~|<!--))?(?:<(?!!--))?/;

/** A text's lines as a reader sees them: without hidden comments, and without the fences' own marks. */
export function markdownLines(markdown: string): MarkdownLine[] {
  const typed = markdown.split(/\r\n?|\n/);
  const prefixes = typed.map((line) => PREFIX.exec(line)?.[0] ?? "");
  const tokens = parser.parse(typed.map((line) => `${line.replace(PREFIX, "")}\n`).join(""), {});
  return tokens.flatMap((token): MarkdownLine[] => {
    const [start = 0] = token.map ?? [];
    const linesOf = (content: string, first: number) =>
      (content.match(/[^\n]*\n|[^\n]+/g) ?? []).map((text, index) => ({
        number: first + index + 1,
        text: prefixes[first + index] + text.replace("\n", ""),
      }));
    if (token.type !== "fence") return linesOf(withoutComments(token), start);

    const [, language = "", rest] = /^\s*([^\s:]*):?\s*(.*)/s.exec(token.info) ?? [];
    const fence = { openedAt: start + 1, language: language.toLowerCase() };
    const lines = [...(rest ? [{ number: start + 1, text: rest }] : []), ...linesOf(token.content, start + 1)];
    return lines.map((line) => ({ ...line, fence }));
  });
}

/** Their line breaks stay, so that lines keep their numbers. */
function withoutComments({ type, content, children }: Token): string {
  const lineBreaksIn = (comment: string) => comment.replace(/[^\n]/g, "");
  if (type === "html_block") return content.replace(/<!--.*?(-->|$)/gs, lineBreaksIn);
  const html = (children ?? []).filter((child) => child.type === "html_inline").map((child) => child.content);
  const comments = new Set(html.filter((text) => text.startsWith("<!--")));
  return [...comments].reduce((text, comment) => text.replaceAll(comment, lineBreaksIn), content);
}
