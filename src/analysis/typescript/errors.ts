import { keyOf } from "../symbols/compare.js";
import { type Definition, definitionAt, isLink, type Outline } from "../symbols/outline.js";
import { isMissingModule } from "./codes.js";
import type { Tree } from "./tree.js";

/** An error as either compiler gives it. */
export interface Diagnostic {
  path: string;
  code: number;
  start: number;
  end: number;
  /** Its chain of messages, the outermost first. */
  messages: { code: number; text: string }[];
}

export interface CompileError extends Pick<Diagnostic, "path" | "code" | "start"> {
  line: number;
  message: string;
  /** The code of the last message in its chain. */
  reason: number;
  /** The code that the compiler points at, and the line that it starts on, with spaces evened out. */
  span: string;
  lineText: string;
  definition?: Definition;
  isMissingModule: boolean;
}

export function placed(tree: Tree, { path, code, end, messages, ...diagnostic }: Diagnostic): CompileError {
  const [text = "", outline] = [tree.snapshot.text(path), tree.outlines.get(path)];
  // The compiler can give a negative start.
  const start = Math.max(0, diagnostic.start);
  const [lineStart, lineBreak] = [start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1, text.indexOf("\n", start)];
  const lineEnd = lineBreak < 0 ? text.length : lineBreak;
  return {
    path,
    code,
    start,
    line: lineAt(text, start),
    message: evened(messages.map((message) => message.text).join(" ")),
    reason: messages.at(-1)?.code ?? code,
    span: evened(text.slice(start, Math.min(end, lineEnd))),
    lineText: evened(text.slice(lineStart, lineEnd)),
    definition: outline && (definitionAt(outline, start) ?? firstLinkBefore(outline, text, start)),
    isMissingModule: isMissingModule(code),
  };
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** An import's module is named after the names that it binds, and outside them. */
function firstLinkBefore({ definitions }: Outline, text: string, offset: number): Definition | undefined {
  const statement = Math.max(text.lastIndexOf("import ", offset), text.lastIndexOf("export ", offset));
  return definitions.find((one) => isLink(one) && statement <= one.start && one.start < offset);
}

/** Whether a tree's file has the line of an error, within the same definition. */
export function hasLine(tree: Tree, path: string, { definition, lineText }: CompileError): boolean {
  const text = tree.snapshot.text(path)?.split("\n") ?? [];
  const linesOf = (own: Definition) => text.slice(own.line - 1, own.endLine);
  const isNamed = definition !== undefined && definition.name !== "" && !isLink(definition);
  const lines = isNamed ? tree.graph.find(path, keyOf(definition)).flatMap((own) => linesOf(own.definition)) : text;
  return lines.some((line) => evened(line) === lineText);
}

/** What keeps a finding the same one while its lines move. */
export function identityOf(errors: CompileError[]): string {
  return [...new Set(errors.map(({ path, code, lineText }) => `${path} ${code} ${lineText}`))].sort().join("\n");
}

function evened(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
