import { ts } from "ts-morph";

const { SyntaxKind } = ts;

/** Whether no change within this node can change the type of the definition that holds it. */
export function isHiddenFromCallers(node: ts.Node): boolean {
  const parent: ts.Node & { body?: ts.Node; type?: ts.TypeNode; initializer?: ts.Node } = node.parent;
  if (parent.body === node && ts.isFunctionLike(parent)) return !infersFromBody(parent as ts.FunctionLikeDeclaration);
  // In a function, an initial value narrows the declared type for what follows.
  if (parent.initializer === node && parent.type) return !ts.findAncestor(parent.parent, ts.isBlock);
  if (ts.isAsExpression(parent) && parent.expression === node) return !ts.isConstTypeReference(parent.type);
  return isMarkup(node);
}

function isMarkup(node: ts.Node): boolean {
  return ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node);
}

function infersFromBody({ type, body, asteriskToken, kind }: ts.FunctionLikeDeclaration): boolean {
  if (type || !body || kind === SyntaxKind.Constructor) return false;
  if (asteriskToken || !ts.isBlock(body)) return true;
  const last = body.statements.at(-1);
  // One that only throws returns `never`, where it would return `void`.
  return returnsValue(body) || (last !== undefined && ts.isThrowStatement(last));
}

function returnsValue(node: ts.Node): boolean {
  if (ts.isReturnStatement(node)) return node.expression !== undefined;
  if (ts.isFunctionLike(node) || ts.isExpressionStatement(node) || ts.isVariableStatement(node)) return false;
  return ts.forEachChild(node, returnsValue) ?? false;
}
