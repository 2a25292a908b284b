import { ts } from "ts-morph";
import { type Definition, EVERYTHING, type Outline } from "../symbols/outline.js";
import { internalsOf } from "./compiler.js";
import { digest, facetsOf, plainFacet } from "./facets.js";
import { isScript, isTypeScript } from "./file-kinds.js";
import { exportsIn, type Found, importsIn } from "./links.js";
import { kindOf, membersOf } from "./members.js";

const { SyntaxKind } = ts;

/** The outline of a TypeScript, JavaScript or JSON file. */
export function readOutline(path: string, text: string): Outline {
  if (!isScript(path)) {
    return { definitions: [wholeFile(text, [], [])], preamble: "", isAmbient: false, hasSyntaxErrors: false };
  }
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(path, text, options, true);
  const isCommonJs = !isTypeScript(path) && /\b(require\s*\(|exports\b)/.test(text);
  const isGlobal = !ts.isExternalModule(file) && !isCommonJs;
  const found = file.statements.flatMap((statement) => definitionsIn(statement, isGlobal));
  const definitions = [...references(file), ...found.map((definition) => placed(file, definition))];

  // JavaScript declares types in comments and by assignment, and `export =` hides which name leads where.
  if (!isTypeScript(path) || file.statements.some((node) => ts.isExportAssignment(node) && node.isExportEquals)) {
    const modules = text.matchAll(/\b(?:from|import\s*\(?|require\s*\()\s*["']([^"'\n]+)["']/g);
    const names = text.match(/[\p{ID_Continue}$]+/gu) ?? [];
    definitions.unshift(
      wholeFile(
        text,
        names,
        Array.from(modules, ([, module = ""]) => module),
        isGlobal,
      ),
    );
  }
  const { parseDiagnostics, checkJsDirective } = internalsOf(file);
  const libs = file.libReferenceDirectives.map(({ fileName }) => fileName);
  return {
    definitions,
    preamble: JSON.stringify([isGlobal, checkJsDirective?.enabled, libs, text.match(/@jsx\w*\s+\S+/g)]),
    isAmbient:
      isGlobal || libs.length > 0 || definitions.some(({ kind, isGlobal }) => isGlobal || kind === "extension"),
    hasSyntaxErrors: parseDiagnostics.length > 0,
  };
}

function wholeFile(text: string, names: string[], modules: string[], isGlobal?: boolean): Definition {
  const words = [...new Set(names)];
  const shape = plainFacet(text, { names: words, members: words, modules: [...new Set(modules)] });
  const place = { line: 1, endLine: text.split("\n").length, start: 0, end: text.length };
  const facets = { shape, body: plainFacet(""), text: shape.hash };
  return { kind: "file", name: "(file)", exportedAs: EVERYTHING, isGlobal, ...place, ...facets };
}

function references(file: ts.SourceFile): Definition[] {
  return file.referencedFiles.map(({ fileName, pos, end }) => {
    const line = file.getLineAndCharacterOfPosition(pos).line + 1;
    const source = { module: fileName.startsWith(".") ? fileName : `./${fileName}` };
    const facets = { shape: plainFacet(fileName), body: plainFacet(""), text: digest(fileName) };
    return { kind: "import", name: "", source, line, endLine: line, start: pos, end, ...facets };
  });
}

function placed(file: ts.SourceFile, { node, without = [], ...definition }: Found): Definition {
  const start = node.getStart(file);
  // From `pos`, so that a comment above it counts: it may be what silences an error.
  const cuts = [node.pos, ...without.flatMap(({ pos, end }) => [pos, end]), node.end];
  const text = cuts.map((cut, index) => (index % 2 === 0 ? file.text.slice(cut, cuts[index + 1]).trim() : ""));
  return {
    ...definition,
    line: file.getLineAndCharacterOfPosition(start).line + 1,
    endLine: file.getLineAndCharacterOfPosition(node.end).line + 1,
    start,
    end: node.end,
    text: digest(text.filter((part) => part !== ",").join("") + (definition.source?.module ?? "")),
  };
}

function definitionsIn(node: ts.Statement, isGlobal: boolean): Found[] {
  if (ts.isImportDeclaration(node)) return importsIn(node);
  if (ts.isExportDeclaration(node)) return exportsIn(node);
  if (ts.isModuleDeclaration(node) && node.flags & ts.NodeFlags.GlobalAugmentation) {
    const statements = node.body && ts.isModuleBlock(node.body) ? node.body.statements : [];
    return statements.flatMap((statement) => definitionsIn(statement, true));
  }
  if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) return [extension(node, node.name.text)];
  if (ts.isVariableStatement(node)) {
    return node.declarationList.declarations.flatMap((variable) =>
      boundNames(variable.name).flatMap((name) => declared(node, variable, name, isGlobal)),
    );
  }
  if (ts.isExportAssignment(node)) {
    const kind = ts.isIdentifier(node.expression) ? "export" : kindOf(node.expression);
    return [{ node, kind, name: "default", exportedAs: "default", ...facetsOf({ shape: [node] }) }];
  }
  const { name } = node as { name?: ts.Identifier };
  if (name || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) {
    return declared(node, node, name?.text ?? "default", isGlobal);
  }
  return [expando(node) ?? { node, kind: "statement", name: "", ...facetsOf({ body: [node] }) }];
}

function declared(statement: ts.Statement, declaration: ts.Node, name: string, isGlobal: boolean): Found[] {
  const modifiers = (ts.canHaveModifiers(statement) && ts.getModifiers(statement)) || [];
  const has = (kind: ts.SyntaxKind) => modifiers.some((modifier) => modifier.kind === kind);
  // A declaration file exports what it declares, whether or not it says so.
  const isExported = has(SyntaxKind.ExportKeyword) || (has(SyntaxKind.DeclareKeyword) && !isGlobal);
  const exportedAs = has(SyntaxKind.DefaultKeyword) ? "default" : isExported ? name : undefined;
  const members = membersOf(declaration);
  const without = members.map(({ node }) => node).filter((node) => !ts.isParameter(node));
  const facets = facetsOf({ shape: [statement], without: new Set(without) });
  return [
    { node: statement, kind: kindOf(declaration), name, exportedAs, isGlobal, without, ...facets },
    ...members.map((member) => ({ ...member, owner: name, isGlobal })),
  ];
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

function extension(node: ts.ModuleDeclaration, module: string): Found {
  const { shape, body } = facetsOf({ shape: [node] });
  // Its own declarations count as mentions, which ties it to the definitions that they merge with.
  const names = [...shape.names, ...shape.members];
  return { node, kind: "extension", name: `"${module}"`, source: { module }, shape: { ...shape, names }, body };
}

/** `f.x = 1` gives the function `f` a member. */
function expando(node: ts.Statement): Found | undefined {
  if (!ts.isExpressionStatement(node) || !ts.isBinaryExpression(node.expression)) return undefined;
  const { left, operatorToken } = node.expression;
  if (operatorToken.kind !== SyntaxKind.EqualsToken || !ts.isPropertyAccessExpression(left)) return undefined;
  if (!ts.isIdentifier(left.expression)) return undefined;
  const name = left.expression.text;
  const declares = (statement: ts.Statement) =>
    (ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement]).some(
      (declaration) =>
        kindOf(declaration) === "function" && (declaration as ts.FunctionDeclaration).name?.text === name,
    );
  if (!node.getSourceFile().statements.some(declares)) return undefined;
  return { node, kind: "value", name, ...facetsOf({ shape: [node] }) };
}
