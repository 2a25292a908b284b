import { code, printable } from "./text.js";

export const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;

/**
 * Turns a message into one line of Markdown. Code spans stay code, and everything else is escaped, so that nothing
 * quoted from a repository can become a link, an image, HTML or a mention.
 */
export function markdown(message: string): string {
  const text = printable(message);
  let rendered = "";
  let end = 0;
  for (const span of text.matchAll(CODE_SPAN)) {
    rendered += escaped(text.slice(end, span.index)) + span[0];
    end = span.index + span[0].length;
  }
  return rendered + escaped(text.slice(end));
}

function escaped(text: string): string {
  // GitHub finds mentions and bare links after it has removed backslashes. Only a code span stops it.
  const parts = text.split(/(@[\w/-]+|(?:https?:\/\/|www\.)[^\s`]+)/i);
  return parts
    .map((part, index) => (index % 2 === 1 ? ` ${code(part)} ` : part.replace(/[\\`*_~[\]<>&|$]/g, "\\$&")))
    .join("");
}

/** Keeps whole parts while they fit GitHub's limit, which counts bytes, and says how many are left out. */
export function fitted(parts: string[], limitBytes: number, whenCut: (leftOut: number) => string): string[] {
  let room = limitBytes;
  const cut = parts.findIndex((part) => {
    room -= Buffer.byteLength(part) + 2;
    return room < 0;
  });
  return cut < 0 ? parts : [...parts.slice(0, cut), whenCut(parts.length - cut)];
}
