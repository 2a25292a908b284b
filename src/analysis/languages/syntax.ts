import { createRequire } from "node:module";
import { Language as Grammar, Parser, type TreeCursor } from "web-tree-sitter";

/** Their children do not cover their text. */
const LEAF = /string_content$|_literal_content$|^char_literal$|^regex$/;
const COMMENT = /comment$|^line_continuation$/;
/** Formatters add and drop these. */
const PUNCTUATION = new Set([",", ";", "\n", "\0"]);

export interface Parsed {
  root: Syntax;
  text: string;
  /** The code without its comments and layout. */
  tokens: string[];
  hasErrors: boolean;
}

export type Parse = (text: string) => Parsed;

/** A named node, copied out of WebAssembly, where every look at it would cost a call. */
export class Syntax {
  readonly children: Syntax[] = [];
  /** Its unnamed children, such as `static` or `*`. */
  readonly keywords: string[] = [];
  endToken = 0;

  constructor(
    readonly type: string,
    readonly field: string | null,
    readonly start: number,
    readonly end: number,
    readonly firstToken: number,
    readonly parent: Syntax | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  child(field: string): Syntax | undefined {
    return this.children.find((child) => child.field === field);
  }

  all(field: string): Syntax[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(...types: string[]): Syntax[] {
    return this.children.filter((child) => types.includes(child.type));
  }

  has(keyword: string): boolean {
    return this.keywords.includes(keyword);
  }
}

let runtime: Promise<void> | undefined;

export async function parserFor(name: string): Promise<Parse> {
  runtime ??= Parser.init();
  await runtime;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`);
  const grammar = await Grammar.load(file);
  const parser = new Parser().setLanguage(grammar);
  const kinds = Array.from(grammar.types, (type = "", id) => ({
    type,
    isNamed: grammar.nodeTypeIsNamed(id),
    isLeaf: LEAF.test(type),
    isComment: COMMENT.test(type),
  }));
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The ${name} parser gave no tree.`);
    const cursor = tree.walk();
    try {
      return copied(cursor, text, { kinds, fields: grammar.fields, isSuspect: tree.rootNode.hasError });
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

interface Tables {
  kinds: { type: string; isNamed: boolean; isLeaf: boolean; isComment: boolean }[];
  fields: (string | null)[];
  /** A grammar also counts it as an error where it supplies a hidden token, as in Go's `const (A = 1)`. */
  isSuspect: boolean;
}

const ERROR = { type: "ERROR", isNamed: true, isLeaf: true, isComment: false };

function copied(cursor: TreeCursor, text: string, { kinds, fields, isSuspect }: Tables): Parsed {
  const tokens: string[] = [];
  let hasErrors = false;

  function copy(parent?: Syntax): Syntax | undefined {
    const kind = kinds[cursor.nodeTypeId] ?? ERROR;
    hasErrors ||= kind === ERROR || (isSuspect && cursor.nodeIsMissing);
    if (kind.isComment) return undefined;
    if (!kind.isNamed) {
      parent?.keywords.push(kind.type);
      if (!PUNCTUATION.has(kind.type)) tokens.push(kind.type);
      return undefined;
    }
    const field = fields[cursor.currentFieldId] ?? null;
    const node = new Syntax(kind.type, field, cursor.startIndex, cursor.endIndex, tokens.length, parent, text);
    parent?.children.push(node);
    if (!kind.isLeaf && cursor.gotoFirstChild()) {
      do copy(node);
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
      // In Python nothing else shows where a block ends.
      if (kind.type === "block") tokens.push("}");
    } else tokens.push(kind.isLeaf ? node.text.replaceAll("\r", "") : node.text);
    node.endToken = tokens.length;
    return node;
  }
  const root = copy() as Syntax;
  return { root, text, tokens, hasErrors };
}
