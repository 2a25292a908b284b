import { posix } from "node:path";
import { ts } from "ts-morph";
import { digest, plainFacet } from "../symbols/facet.js";
import { remembered } from "../symbols/maps.js";
import { type Definition, EVERYTHING, type Outline, type Reader } from "../symbols/outline.js";
import { wordsIn } from "../symbols/words.js";
import { internalsOf } from "./compiler.js";
import { isScript, isTypeScript } from "./file-kinds.js";
import type { DefinitionDraft } from "./links.js";
import { definitionsIn } from "./statements.js";

/** Reads TypeScript, JavaScript and JSON as the compiler does. */
export const scriptReader: Reader = { kindOf: posix.extname, read: readOutline, isStorable: isScript };

function readOutline(path: string, text: string): Outline {
  if (!isScript(path)) return opaqueOutline(wholeFile(text, [], []));
  try {
    return readScript(path, text);
  } catch (error) {
    // Generated code can nest deeper than the stack goes.
    if (error instanceof RangeError) return opaqueOutline(wholeScript(text, false));
    throw error;
  }
}

function opaqueOutline(file: Definition): Outline {
  return { definitions: [file], preamble: "", isAmbient: false, hasSyntaxErrors: false };
}

function readScript(path: string, text: string): Outline {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(path, text, options, true);
  const isCommonJs = !isTypeScript(path) && /\b(require\s*\(|exports\b)/.test(text);
  const isGlobal = !ts.isExternalModule(file) && !isCommonJs;
  const found = file.statements.flatMap((statement) => definitionsIn(statement, isGlobal));
  const definitions = [...references(file), ...found.map((definition) => placed(file, definition))];

  // JavaScript declares types in comments and by assignment, and `export =` hides which name leads where.
  if (!isTypeScript(path) || file.statements.some((node) => ts.isExportAssignment(node) && node.isExportEquals)) {
    definitions.unshift(wholeScript(text, isGlobal));
  }
  const { parseDiagnostics, checkJsDirective } = internalsOf(file);
  const loadsTypes = file.typeReferenceDirectives.length > 0;
  const libs = file.libReferenceDirectives.map(({ fileName }) => fileName);
  const extendsOthers = definitions.some(({ kind, isGlobal }) => isGlobal || kind === "extension");
  return {
    definitions,
    preamble: JSON.stringify([isGlobal, checkJsDirective?.enabled, libs, text.match(/@jsx\w*\s+\S+/g)]),
    isAmbient: isGlobal || loadsTypes || libs.length > 0 || extendsOthers,
    hasSyntaxErrors: parseDiagnostics.length > 0,
  };
}

function wholeScript(text: string, isGlobal: boolean): Definition {
  const loads = text.matchAll(/\b(?:from|import\s*\(?|require\s*\()\s*["']([^"'\n]+)["']/g);
  const modules = Array.from(loads, ([, module = ""]) => module);
  return wholeFile(text, wordsIn(text), modules, isGlobal);
}

function wholeFile(text: string, names: string[], modules: string[], isGlobal?: boolean): Definition {
  const words = [...new Set(names)];
  const shape = plainFacet(text, { names: words, members: words, modules: [...new Set(modules)] });
  const place = { line: 1, endLine: text.split("\n").length, start: 0, end: text.length };
  const facets = { shape, body: plainFacet(""), text: shape.hash };
  return { kind: "file", name: "(file)", exportedAs: EVERYTHING, isGlobal, ...place, ...facets };
}

function references(file: ts.SourceFile): Definition[] {
  const paths = file.referencedFiles.map((one) => ({ ...one, fileName: one.fileName.replace(/^(?!\.)/, "./") }));
  return [...paths, ...file.typeReferenceDirectives].map(({ fileName, pos, end }) => {
    const line = lineAt(file, pos);
    const source = { module: fileName };
    const facets = { shape: plainFacet(fileName), body: plainFacet(""), text: digest(fileName) };
    return { kind: "import", name: "", source, line, endLine: line, start: pos, end, ...facets };
  });
}

function placed(file: ts.SourceFile, { node, without = [], ...definition }: DefinitionDraft): Definition {
  const start = node.getStart(file);
  // From `pos`, so that a comment above it counts: it may be what silences an error.
  const cuts = [node.pos, ...without.flatMap(({ pos, end }) => [pos, end]), node.end];
  const text = cuts.map((cut, index) => (index % 2 === 0 ? file.text.slice(cut, cuts[index + 1]).trim() : ""));
  return {
    ...definition,
    line: lineAt(file, start),
    endLine: lineAt(file, node.end),
    start,
    end: node.end,
    text: digest(text.filter((part) => part !== ",").join("") + (definition.source?.module ?? "")),
  };
}

const startsByFile = new WeakMap<ts.SourceFile, readonly number[]>();

/** From 1, and as git counts: the compiler also ends a line at a lone CR and at Unicode's separators. */
function lineAt(file: ts.SourceFile, offset: number): number {
  const falseStarts = remembered(startsByFile, file, () =>
    file.getLineStarts().filter((start) => start > 0 && file.text[start - 1] !== "\n"),
  );
  return file.getLineAndCharacterOfPosition(offset).line + 1 - falseStarts.filter((start) => start <= offset).length;
}
