import type { Entry, Resolver } from "./entries.js";

export const resolver: Resolver = {
  read(text) {
    const entries = [...text.matchAll(/^[ \t]*[^#\s].*/gm)].map(({ 0: line, index }): Entry => {
      // The last pattern that matches wins, which matters only once one of them takes a file back in.
      // Mercurial's `syntax:` holds for the lines below it.
      const order = /^\s*(!|syntax:)/.test(line) ? "fixed" : "free";
      return { start: index, end: index + line.length, key: line, order };
    });
    return { start: 0, end: text.length, noun: "patterns", entries };
  },
};
