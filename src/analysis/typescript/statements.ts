import { ts } from "ts-morph";
import { remembered } from "../symbols/maps.js";
import { facetsOf } from "./facets.js";
import { type DefinitionDraft, exportsIn, importsIn } from "./links.js";
import { kindOf, membersOf } from "./members.js";

const { SyntaxKind } = ts;

const functionsByFile = new WeakMap<ts.SourceFile, Set<string | undefined>>();

/** What one top-level statement defines. */
export function definitionsIn(node: ts.Statement, isGlobal: boolean): DefinitionDraft[] {
  if (ts.isImportDeclaration(node)) return importsIn(node);
  if (ts.isExportDeclaration(node)) return exportsIn(node);
  if (ts.isModuleDeclaration(node) && node.flags & ts.NodeFlags.GlobalAugmentation) {
    const statements = node.body && ts.isModuleBlock(node.body) ? node.body.statements : [];
    return statements.flatMap((statement) => definitionsIn(statement, true));
  }
  if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name))
    return [extension(node, node.name.text, !isGlobal)];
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

function declared(statement: ts.Statement, declaration: ts.Node, name: string, isGlobal: boolean): DefinitionDraft[] {
  const modifiers = (ts.canHaveModifiers(statement) && ts.getModifiers(statement)) || [];
  const has = (kind: ts.SyntaxKind) => modifiers.some((modifier) => modifier.kind === kind);
  // A declaration file exports what it declares, whether or not it says so.
  const isExported = has(SyntaxKind.ExportKeyword) || (statement.getSourceFile().isDeclarationFile && !isGlobal);
  const exportedAs = has(SyntaxKind.DefaultKeyword) ? "default" : isExported ? name : undefined;
  const members = membersOf(declaration);
  const without = members.map(({ node }) => node).filter((node) => !ts.isParameter(node));
  const list = ts.isVariableStatement(statement) ? statement.declarationList : undefined;
  const keywords = list ? [list.flags & ts.NodeFlags.BlockScoped, ...modifiers.map(({ kind }) => kind)] : [];
  const label = [isGlobal, ...keywords].join();
  const facets = facetsOf({ shape: [declaration], without: new Set(without), label });
  const node = list && list.declarations.length > 1 ? declaration : statement;
  return [
    { node, kind: kindOf(declaration), name, exportedAs, isGlobal, without, ...facets },
    ...members.map((member) => ({ ...member, owner: name, isGlobal })),
  ];
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

function extension(node: ts.ModuleDeclaration, module: string, isAugmentation: boolean): DefinitionDraft {
  const facets = facetsOf({ shape: [node] });
  // Its own declarations count as mentions, which ties it to the definitions that they merge with.
  facets.shape.names = [...facets.shape.names, ...facets.shape.members];
  return { node, kind: "extension", name: `"${module}"`, source: { module }, isAugmentation, ...facets };
}

/** `f.x = 1` gives the function `f` a member. */
function expando(node: ts.Statement): DefinitionDraft | undefined {
  if (!ts.isExpressionStatement(node) || !ts.isBinaryExpression(node.expression)) return undefined;
  const { left, operatorToken } = node.expression;
  if (operatorToken.kind !== SyntaxKind.EqualsToken || !ts.isPropertyAccessExpression(left)) return undefined;
  if (!ts.isIdentifier(left.expression)) return undefined;
  const name = left.expression.text;
  if (!functionsOf(node.getSourceFile()).has(name)) return undefined;
  return { node, kind: "value", name, ...facetsOf({ shape: [node] }) };
}

function functionsOf(file: ts.SourceFile): Set<string | undefined> {
  return remembered(functionsByFile, file, () => {
    const declarations = file.statements.flatMap<ts.Node & { name?: ts.Node }>((statement) =>
      ts.isVariableStatement(statement) ? statement.declarationList.declarations : statement,
    );
    return new Set(declarations.filter((node) => kindOf(node) === "function").map(({ name }) => name?.getText()));
  });
}
