// TypeScript and JavaScript, as the compiler parses them.
import { ts } from "ts-morph";
import { remembered } from "../symbols/maps.js";
import type { Entry, Group, Order, Resolver, Sides } from "./entries.js";
import { isReader, isRoute, isSequence } from "./order-hints.js";

const SUITE = /^(describe|suite|context|test\.describe)\b/;
const TEST = /^(describe|suite|context|it|test|bench|Deno\.test)(\.(?!before|after|use|extend|set)\w+)*$/;
/** In a style, `margin` undoes a `marginTop` above it. */
const SHORTHAND = /^(margin|padding|border|background|font|flex|grid|outline|overflow|transition|animation)([A-Z-]|$)/;

const valuesByFile = new WeakMap<ts.SourceFile, Set<string>>();

export const resolver: Resolver = {
  read(text, path) {
    const file = parsed(text, path);
    return file && { start: 0, end: text.length, noun: "declarations", entries: file.statements.map(statement) };
  },
  accepts: keepsUsedNames,
};

function parsed(text: string, path: string): ts.SourceFile | undefined {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  // The public API gives these only for a whole program.
  return (file as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length === 0 ? file : undefined;
}

/** One side may drop an import or a declaration just as the other starts to use it. */
function keepsUsedNames(merged: string, { target, head }: Sides<string>, path: string): boolean {
  const declared = (file?: ts.SourceFile) =>
    file?.statements.flatMap((node) => (ts.isExportDeclaration(node) ? [] : (statement(node).names ?? []))) ?? [];
  const file = parsed(merged, path);
  const kept = new Set(declared(file));
  const lost = new Set(
    [target, head].flatMap((text) => declared(parsed(text, path))).filter((name) => !kept.has(name)),
  );
  const isUsed = (node: ts.Node): boolean | undefined => {
    if (!ts.isIdentifier(node)) return ts.forEachChild(node, isUsed);
    const { name, right } = node.parent as { name?: ts.Node; right?: ts.Node };
    const isExported =
      ts.isExportSpecifier(node.parent) && !node.parent.propertyName && !node.parent.parent.parent.moduleSpecifier;
    const isLabel =
      name === node
        ? !ts.isShorthandPropertyAssignment(node.parent) && !isExported
        : ts.isQualifiedName(node.parent) && right === node;
    return lost.has(node.text) && !isLabel;
  };
  return file !== undefined && (lost.size === 0 || !isUsed(file));
}

function entryOf(node: ts.Node, key: string, order: Order, more?: Partial<Entry>): Entry {
  return { start: node.getStart(), end: node.end, key, order, groups: () => groupsIn(node), ...more };
}

function statement(node: ts.Statement): Entry {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return importOrExport(node);
  if (ts.isVariableStatement(node)) {
    const names = variableNames(node);
    return entryOf(node, `value ${names}`, orderOf(node), { names: withExports(node, names) });
  }
  const { name } = node as { name?: ts.Node };
  if (name !== undefined && !ts.isExpressionStatement(node)) {
    const text = name.getText();
    return entryOf(node, `${node.kind} ${text}`, orderOf(node), { names: withExports(node, [text]) });
  }
  const test = ts.isExpressionStatement(node) ? testName(node.expression) : undefined;
  if (test !== undefined) return entryOf(node, test, "free");
  return entryOf(node, node.getText().split(/[{\n]/, 1)[0] ?? "", "fixed", { names: [] });
}

/** A re-export may take the same name, and a file has one default. */
function withExports(node: ts.Statement, names: string[]): string[] {
  const has = (kind: ts.SyntaxKind) => (node as ts.HasModifiers).modifiers?.some((modifier) => modifier.kind === kind);
  if (has(ts.SyntaxKind.DefaultKeyword)) return [...names, "export default"];
  return has(ts.SyntaxKind.ExportKeyword) ? [...names, ...names.map((name) => `export ${name}`)] : names;
}

function importOrExport(node: ts.ImportDeclaration | ts.ExportDeclaration): Entry {
  const isImport = ts.isImportDeclaration(node);
  const clause = isImport ? node.importClause : node;
  const from = node.moduleSpecifier?.getText().slice(1, -1) ?? "";
  // What is imported for its effect, such as a polyfill or a style sheet, depends on its place.
  if (!clause) return entryOf(node, `import ${from}`, "fixed", { isImport: true });
  const list = isImport ? node.importClause?.namedBindings : node.exportClause;
  const bound = [
    isImport ? node.importClause?.name : undefined,
    ...(list && "elements" in list ? list.elements.map(({ name }) => name) : [list?.name]),
  ];
  const names = bound.flatMap((name) => (name ? `${isImport ? "" : "export "}${name.text}` : []));
  const form = `${clause.isTypeOnly ? "type " : ""}${list && "elements" in list ? "{}" : names}`;
  const order = (isImport && names.length === 0) || /\.(css|scss|sass|less)$/.test(from) ? "ordered" : "free";
  const key = `${isImport ? "import" : "export"} ${from} ${form}`;
  return entryOf(node, key, order, { names, isImport: isImport || undefined, isOpen: true });
}

function variableNames({ declarationList }: ts.VariableStatement): string[] {
  return declarationList.declarations.flatMap(({ name }) => boundNames(name));
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

/** The callee of `it.each(rows)("title", …)` is `it.each`. */
function calleeOf(call: ts.CallExpression): string {
  return /^[\w.]*/.exec(call.expression.getText())?.[0] ?? "";
}

function testName(node: ts.Expression): string | undefined {
  if (!ts.isCallExpression(node) || !TEST.test(calleeOf(node))) return undefined;
  const [title, body] = node.arguments;
  if (!title || !body || !(ts.isStringLiteralLike(title) || ts.isTemplateExpression(title))) return undefined;
  return `${SUITE.test(calleeOf(node)) ? "suite" : "test"} ${title.getText().slice(1, -1)}`;
}

function valuesOf(file: ts.SourceFile): Set<string> {
  const namesOf = (node: ts.Statement) => {
    if (ts.isFunctionDeclaration(node)) return node.name?.text ?? [];
    return ts.isVariableStatement(node) ? variableNames(node) : [];
  };
  return remembered(valuesByFile, file, () => new Set(file.statements.flatMap(namesOf)));
}

/** Ordered if merely defining it may change or read something that its neighbours change. */
function orderOf(declaration: ts.Node): Order {
  const isOwn = (name: string) => name === "this" || valuesOf(declaration.getSourceFile()).has(name);
  function hasEffect(node: ts.Node): boolean | undefined {
    if (ts.isDecorator(node) && isRoute(node.getText())) return true;
    if (ts.isFunctionLike(node)) return ts.canHaveDecorators(node) && ts.getDecorators(node)?.some(hasEffect);
    if (ts.isAwaitExpression(node) || ts.isYieldExpression(node) || ts.isClassStaticBlockDeclaration(node)) return true;
    const isUnary = ts.isPostfixUnaryExpression(node) || ts.isPrefixUnaryExpression(node);
    if (isUnary && /^(\+\+|--)|(\+\+|--)$/.test(node.getText())) return true;
    if (ts.isBinaryExpression(node)) {
      const { kind } = node.operatorToken;
      if (kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment) return true;
    }
    if (ts.isCallExpression(node) && !ts.isDecorator(node.parent)) {
      const callee = calleeOf(node);
      const isCounter = ts.isIdentifier(node.expression) && node.arguments.length === 0;
      if (isCounter || isRoute(callee) || isReader(callee) || isOwn(callee.split(".", 1)[0] ?? "")) return true;
    }
    return ts.forEachChild(node, hasEffect);
  }
  return hasEffect(declaration) ? "ordered" : "free";
}

type Member = ts.ClassElement | ts.TypeElement | ts.ObjectLiteralElementLike | ts.EnumMember;

function member(node: Member): Entry {
  const isSignature = ts.isTypeElement(node) && !ts.isClassElement(node);
  const end = isSignature && /[;,]$/.test(node.getText()) ? node.end - 1 : node.end;
  if (ts.isConstructorDeclaration(node)) return entryOf(node, "constructor", "free");
  // A spread or a computed key may override any neighbour, and overloads are tried in turn.
  const isVariable =
    node.name && ts.isComputedPropertyName(node.name) && !/^\[[A-Z"'][\w."']*\]$/.test(node.name.getText());
  if (!node.name || isVariable)
    return entryOf(node, node.getText().split(/[{\n;]/, 1)[0] ?? "", "fixed", { end, names: [] });
  const name = ts.isComputedPropertyName(node.name)
    ? node.name.getText().replace(/^\[["'](.*)["']\]$/, "$1")
    : node.name.text;
  const role = ts.isGetAccessor(node) ? " get" : ts.isSetAccessor(node) ? " set" : "";
  const names = ts.isEnumMember(node) ? [name, `= ${node.initializer?.getText().replaceAll("'", '"')}`] : [name];
  return entryOf(node, name + role, orderInObject(node, name) ?? orderOf(node), { end, names });
}

function orderInObject(node: ts.Node, name: string): Order | undefined {
  const { parent: object } = node;
  if (!ts.isObjectLiteralExpression(object)) return undefined;
  const { parent: holder } = object;
  // An item of an array is known only by its first member.
  if (ts.isArrayLiteralExpression(holder) && object.properties[0] === node) return "fixed";
  const owner = ts.isCallExpression(holder) ? holder.expression : (holder as { name?: ts.Node }).name;
  const isStep = isSequence(owner?.getText().slice(-20) ?? "") || /[*^]|\/:|^@media/.test(name) || SHORTHAND.test(name);
  return isStep ? "ordered" : undefined;
}

function groupsIn(root: ts.Node): Group[] {
  const groups: Group[] = [];
  function visit(node: ts.Node): void {
    const group = groupOf(node);
    if (group) groups.push(group);
    else ts.forEachChild(node, visit);
  }
  // A union's member is never a group of one in its turn.
  if (ts.isTypeAliasDeclaration(root.parent)) ts.forEachChild(root, visit);
  else visit(root);
  return groups;
}

function groupOf(node: ts.Node): Group | undefined {
  const braced = ({ pos }: ts.TextRange, noun: string, entries: Entry[], separator?: Group["separator"]): Group => {
    return { start: pos, end: node.end - 1, noun, entries, separator };
  };
  const members = (items: ts.NodeArray<Member>, separator?: Group["separator"]) =>
    braced(items, "members", items.map(member), separator);
  if (ts.isNamedImports(node) || ts.isNamedExports(node)) {
    const isImport = ts.isNamedImports(node);
    const entries = node.elements.map((item) => entryOf(item, item.name.text, "free", { isImport }));
    return braced(node.elements, "exports", entries, ",");
  }
  if (ts.isObjectLiteralExpression(node)) return members(node.properties, ",");
  if (ts.isClassLike(node)) return members(node.members);
  if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) return members(node.members, ";");
  // A member with no value of its own is numbered by its place.
  if (ts.isEnumDeclaration(node) && node.members.every((one) => one.initializer)) return members(node.members, ",");
  if (ts.isModuleBlock(node) || (ts.isBlock(node) && isSuite(node.parent.parent)))
    return braced(node.statements, ts.isBlock(node) ? "tests" : "declarations", node.statements.map(statement));
  const isAlone = ts.isLiteralTypeNode(node) || ts.isTypeReferenceNode(node);
  const isAlias = ts.isTypeAliasDeclaration(node.parent) && node.parent.type === node;
  if (!ts.isUnionTypeNode(node) && !(isAlias && isAlone && !node.getText().includes("{"))) return undefined;
  const types = ts.isUnionTypeNode(node) ? node.types : [node];
  const entries = types.map((type) => entryOf(type, alternativeName(type), "free"));
  return { start: node.pos, end: node.end, noun: "members", entries, separator: "|" };
}

/** An object type goes by its first member, which is where a union's tag stands. */
function alternativeName(type: ts.Node): string {
  const named = (ts.isTypeLiteralNode(type) && type.members[0]) || type;
  return named
    .getText()
    .replace(/[\s;,]/g, "")
    .replaceAll("'", '"');
}

function isSuite(node: ts.Node): boolean {
  return ts.isCallExpression(node) && SUITE.test(calleeOf(node)) && !/\.serial\b/.test(calleeOf(node));
}
