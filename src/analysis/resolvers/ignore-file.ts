import type { Entry, Resolver } from "./entries.js";

export const resolver: Resolver = {
  read(text) {
    const entries = [...text.matchAll(/^[^#\s].*/gm)].map(({ 0: line, index }): Entry => {
      // The last pattern that matches wins, which matters only once one of them takes a file back in.
      return { start: index, end: index + line.length, key: line, order: line.startsWith("!") ? "fixed" : "free" };
    });
    return { start: 0, end: text.length, noun: "patterns", entries };
  },
};
