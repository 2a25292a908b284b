// In any Markdown but a changelog, bullets may be steps. Only a list of named things is a set: "- `fi`: Finnish".
import type { Entry, Resolver } from "./entries.js";

const NAMED = /^[-*+] (?:\[?`([^`\s]+)`|\[([^\]]{2,})\]\()/;

export const resolver: Resolver = {
  read(text) {
    let isCode = false;
    const entries = [...text.matchAll(/^\S.*(\r?\n[ \t]+\S.*)*/gm)].map(({ 0: block, index: start }): Entry => {
      if (/^(```|~~~)/.test(block)) isCode = !isCode;
      const [, code, link] = (!isCode && NAMED.exec(block)) || [];
      const name = code ?? link;
      return { start, end: start + block.length, key: name ?? block, order: name === undefined ? "fixed" : "free" };
    });
    return { start: 0, end: text.length, noun: "list entries", entries };
  },
};
