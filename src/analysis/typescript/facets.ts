import { ts } from "ts-morph";
import { digest } from "../symbols/facet.js";
import { type Facet, OWNER } from "../symbols/outline.js";
import { isHiddenFromCallers } from "./inference.js";

const { SyntaxKind } = ts;
const LONGEST_MEMBER_NAME = 80;

export interface Facets {
  shape: Facet;
  body: Facet;
}

class Draft {
  readonly tokens: (string | number)[] = [];
  readonly names = new Set<string>();
  readonly members = new Set<string>();
  readonly accessed = new Set<string>();
  readonly modules = new Set<string>();

  finish(): Facet {
    const { tokens, names, members, accessed, modules } = this;
    const mentions = { names: [...names], members: [...members], accessed: [...accessed], modules: [...modules] };
    return { hash: digest(tokens.join("\0")), ...mentions };
  }
}

interface Parts {
  shape?: readonly ts.Node[];
  body?: readonly ts.Node[];
  /** Members, which have facets of their own. */
  without?: ReadonlySet<ts.Node>;
  /** More that belongs to the shape. */
  label?: string;
}

/** Splits code into what can change its type and what cannot, and notes what each part mentions. */
export function facetsOf({ shape: shapeNodes = [], body: bodyNodes = [], without, label = "" }: Parts): Facets {
  const [shape, body] = [new Draft(), new Draft()];

  function visit(node: ts.Node, draft: Draft): void {
    if (without?.has(node)) return;
    if (draft === shape && isHiddenFromCallers(node)) {
      if (!ts.isStatement(node)) shape.tokens.push("…");
      visit(node, body);
      return;
    }
    // Formatters add and drop these, and the nesting already says what they do.
    if (ts.isParenthesizedExpression(node)) {
      visit(node.expression, draft);
      return;
    }
    draft.tokens.push(node.kind);
    note(node, draft);
    ts.forEachChild(node, (child) => visit(child, draft));
    draft.tokens.push(")");
  }

  shape.tokens.push(label);
  for (const node of shapeNodes) visit(node, shape);
  for (const node of bodyNodes) visit(node, body);
  return { shape: shape.finish(), body: body.finish() };
}

/** Records what a node says beyond its kind and its children. */
function note(node: ts.Node, draft: Draft): void {
  const { tokens, members, modules } = draft;
  if (ts.isMemberName(node)) {
    tokens.push(node.text);
    noteIdentifier(node, draft);
  } else if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) {
    tokens.push(node.text);
    if (node.text.length <= LONGEST_MEMBER_NAME) members.add(node.text);
    if (isLoadedModule(node)) modules.add(node.text);
  } else if (ts.isJsxText(node)) tokens.push(node.text.replace(/\s+/g, ""));
  else if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) tokens.push(node.text);
  else noteSyntax(node, draft);
}

function noteSyntax(node: ts.Node, { tokens, names, members, accessed }: Draft): void {
  switch (node.kind) {
    case SyntaxKind.ThisKeyword:
    case SyntaxKind.ThisType:
      names.add(OWNER);
      break;
    case SyntaxKind.SuperKeyword:
      names.add(OWNER);
      members.add("constructor");
      break;
    case SyntaxKind.NewExpression:
      members.add("constructor");
      accessed.add("constructor");
      break;
    case SyntaxKind.JsxOpeningElement:
    case SyntaxKind.JsxSelfClosingElement:
      names.add("JSX").add("React");
      members.add("children");
      break;
    case SyntaxKind.TypeOperator:
    case SyntaxKind.PrefixUnaryExpression:
    case SyntaxKind.PostfixUnaryExpression:
      tokens.push((node as ts.TypeOperatorNode).operator);
      break;
    case SyntaxKind.HeritageClause:
      tokens.push((node as ts.HeritageClause).token);
      break;
    case SyntaxKind.ImportType:
      tokens.push(String((node as ts.ImportTypeNode).isTypeOf));
      break;
    case SyntaxKind.VariableDeclarationList:
      tokens.push(node.flags & ts.NodeFlags.BlockScoped);
  }
}

function noteIdentifier(node: ts.MemberName, { names, members, accessed }: Draft): void {
  const parent: ts.Node & { name?: ts.Node; propertyName?: ts.Node; right?: ts.Node } = node.parent;
  const isMember = parent.propertyName === node || (parent.right === node && ts.isQualifiedName(parent));
  if (ts.isShorthandPropertyAssignment(parent)) {
    names.add(node.text);
    members.add(node.text);
  } else if (isMember) members.add(node.text);
  else if (parent.name !== node) names.add(node.text);
  else if (!ts.isVariableDeclaration(parent) && !ts.isParameter(parent)) members.add(node.text);
  const isAccess = ts.isPropertyAccessExpression(parent) && parent.name === node;
  if (isAccess || (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node))
    accessed.add(node.text);
  // `globalThis.x` and `window.x` are the global `x`.
  if (ts.isPropertyAccessExpression(parent) && ts.isIdentifier(parent.expression)) {
    if (/^(globalThis|window|self)$/.test(parent.expression.text)) names.add(node.text);
  }
}

function isLoadedModule({ parent }: ts.Node): boolean {
  if (ts.isLiteralTypeNode(parent)) return ts.isImportTypeNode(parent.parent);
  if (ts.isCallExpression(parent)) return parent.expression.kind === SyntaxKind.ImportKeyword;
  return ts.isExternalModuleReference(parent) || ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent);
}
