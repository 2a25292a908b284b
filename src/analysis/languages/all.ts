// Nothing here loads a grammar until a file needs it.

import { posix } from "node:path";
import type { Change } from "../../git/trees.js";
import { remembered } from "../symbols/maps.js";
import { emptySource, type Source } from "./items.js";
import type { Language } from "./language.js";
import { readInPieces } from "./pieces.js";

export interface LanguageEntry {
  name: string;
  extensions: string[];
  /** Whether a change to a file in no language can break an import. */
  changesSetUp?(change: Change): boolean;
  /** Its name in @vscode/tree-sitter-wasm. */
  grammar: string;
  load(): Promise<{ language: Language }>;
}

export const LANGUAGES: LanguageEntry[] = [
  {
    name: "JavaScript",
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    changesSetUp: ({ before, after }) =>
      before?.path !== after?.path && /\.(json|s?css|svg|png)$/.test(before?.path ?? ""),
    grammar: "javascript",
    load: () => import("./javascript/language.js"),
  },
  { name: "Python", extensions: [".py"], grammar: "python", load: () => import("./python/language.js") },
  {
    name: "Go",
    extensions: [".go"],
    changesSetUp: ({ before }) => posix.basename(before?.path ?? "") === "go.mod",
    grammar: "go",
    load: () => import("./go/language.js"),
  },
  {
    name: "Rust",
    extensions: [".rs"],
    changesSetUp: ({ before }) => posix.basename(before?.path ?? "") === "Cargo.toml",
    grammar: "rust",
    load: () => import("./rust/language.js"),
  },
  { name: "Java", extensions: [".java"], grammar: "java", load: () => import("./java/language.js") },
];

export interface Loaded {
  language: Language;
  read(text: string): Source;
}

const loaded = new Map<LanguageEntry, Promise<Loaded>>();

export function listingOf(path: string): LanguageEntry | undefined {
  if (/(^|\/)node_modules\//.test(path)) return undefined;
  const extension = posix.extname(path);
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

export function loadLanguage(listing: LanguageEntry): Promise<Loaded> {
  return remembered(loaded, listing, async () => {
    const [{ language }, { parserFor }] = await Promise.all([listing.load(), import("./syntax.js")]);
    const parse = await parserFor(listing.grammar);
    function read(text: string): Source {
      try {
        const readWhole = (code: string) => language.read(code, parse);
        return language.boundary ? readInPieces(text, language.boundary, readWhole, listing.name) : readWhole(text);
      } catch (error) {
        // Generated code can nest deeper than the stack goes.
        if (error instanceof RangeError) return emptySource(true);
        throw error;
      }
    }
    return { language, read };
  });
}
