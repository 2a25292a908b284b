import { ts } from "ts-morph";
import { keyOf } from "../symbols/compare.js";
import { grouped } from "../symbols/maps.js";
import { type Definition, definitionAt, isLink, type Outline } from "../symbols/outline.js";
import { semanticErrors } from "./compiler.js";
import { type Doubt, doubtOf, isMissingModule, isMissingName } from "./doubts.js";
import { lineAt } from "./lines.js";
import { programOf } from "./program.js";
import { hasIdleDirective, nodeAt, nodesFor, type Wanted } from "./regions.js";
import { fileNameOf } from "./snapshot.js";
import type { Tree } from "./tree.js";

const FIRST_SEMANTIC_CODE = 2000;

/** As much of an error as tells it from others. */
export interface PlacedError {
  path: string;
  code: number;
  /** The code that the compiler points at, and the line that it starts on, with spaces evened out. */
  span: string;
  lineText: string;
  definition?: Definition;
}

export interface CompileError extends PlacedError {
  line: number;
  message: string;
  isMissingModule: boolean;
  /** It is in the body of a function, and a check of that definition alone finds it. */
  isLocal: boolean;
  doubt?: Doubt;
}

/** What to check in each file. */
export type Request = Map<string, Wanted[] | "whole">;

/** Checks parts of one tree. A second request within the same files reuses the first one's work. */
export function errorFinder(tree: Tree, paths: string[]): (request: Request) => CompileError[] {
  const programs = new Map<string, () => ts.Program>();
  for (const [project, files] of grouped(paths, (path) => tree.checkerOf(path))) {
    if (!project) continue;
    let program: ts.Program | undefined;
    for (const path of files) {
      programs.set(path, () => {
        program ??= programOf(tree, project, files);
        return program;
      });
    }
  }
  return (request) =>
    [...request].flatMap(([path, wanted]) => {
      const program = programs.get(path)?.();
      return program ? errorsIn(tree, program, path, wanted) : [];
    });
}

function errorsIn(tree: Tree, program: ts.Program, path: string, wanted: Wanted[] | "whole"): CompileError[] {
  const [file, outline] = [program.getSourceFile(fileNameOf(path)), tree.outlines.get(path)];
  if (!file || !outline) return [];
  const nodes = wanted === "whole" ? undefined : nodesFor(program, file, wanted);
  const found = semanticErrors(program, file, nodes);
  const lacksTypes = found.some(({ code }) => isMissingName(code)) || tree.reachesOutside(path);
  const site = { tree, path, file, checker: program.getTypeChecker(), lacksTypes };
  if (nodes && !lacksTypes && hasIdleDirective(program, file, nodes)) return errorsIn(tree, program, path, "whole");

  // On the way the checker also reports on code that it only passed through.
  const diagnostics = found.filter(
    ({ start = 0 }) => nodes?.some(({ pos, end }) => pos <= start && start < end) ?? true,
  );
  return [...program.getSyntacticDiagnostics(file), ...diagnostics].flatMap((diagnostic) => {
    if (diagnostic.category !== ts.DiagnosticCategory.Error || diagnostic.file !== file) return [];
    const doubt = doubtOf(diagnostic, site);
    if (doubt === "noise") return [];
    const { code, messageText, length = 0 } = diagnostic;
    // The compiler can give a negative start.
    const start = Math.max(0, diagnostic.start ?? 0);
    return {
      ...errorAt(tree, path, code, start, start + length),
      line: lineAt(file, start),
      message: evened(ts.flattenDiagnosticMessageText(messageText, " ")),
      definition: definitionAt(outline, start) ?? firstInStatement(file, outline, start),
      isMissingModule: isMissingModule(code),
      isLocal: nodes !== undefined && code >= FIRST_SEMANTIC_CODE && !!ts.findAncestor(nodeAt(file, start), ts.isBlock),
      doubt,
    };
  });
}

export function errorAt(tree: Tree, path: string, code: number, start: number, end: number): PlacedError {
  const [text = "", outline] = [tree.snapshot.text(path), tree.outlines.get(path)];
  const [lineStart, lineBreak] = [text.lastIndexOf("\n", start - 1) + 1, text.indexOf("\n", start)];
  const lineEnd = lineBreak < 0 ? text.length : lineBreak;
  return {
    path,
    code,
    span: evened(text.slice(start, Math.min(end, lineEnd))),
    lineText: evened(text.slice(lineStart, lineEnd)),
    definition: outline && definitionAt(outline, start),
  };
}

/** An import's module is named outside the names that it binds. */
function firstInStatement(file: ts.SourceFile, { definitions }: Outline, offset: number): Definition | undefined {
  const statement = file.statements.find(({ end }) => offset < end);
  return statement && definitions.find(({ start }) => statement.pos <= start && start < statement.end);
}

/** Whether a tree's file has the line of an error, within the same definition. */
export function hasLine(tree: Tree, path: string, { definition, lineText }: CompileError): boolean {
  const text = tree.snapshot.text(path)?.split("\n") ?? [];
  const linesOf = (own: Definition) => text.slice(own.line - 1, own.endLine);
  const isNamed = definition !== undefined && definition.name !== "" && !isLink(definition);
  const lines = isNamed ? tree.graph.find(path, keyOf(definition)).flatMap((own) => linesOf(own.definition)) : text;
  return lines.some((line) => evened(line) === lineText);
}

function evened(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
