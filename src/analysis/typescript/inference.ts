import { ts } from "ts-morph";
import { remembered } from "../symbols/maps.js";

const { SyntaxKind } = ts;

/** A call that stands alone changes a type only by asserting it, or by growing an array that has none yet. */
const NARROWING_CALL = /assert|invariant|ensure|expect|check|valid|verify|require|must|fail|throw|exit|push|unshift/i;

const asidesByBody = new WeakMap<ts.Node, Set<ts.Node>>();

/** Whether no change within this node can change the type of the definition that holds it. */
export function isHiddenFromCallers(node: ts.Node): boolean {
  const parent: ts.Node & { body?: ts.Node; type?: ts.TypeNode; initializer?: ts.Node } = node.parent;
  if (parent.body === node && ts.isFunctionLike(parent)) return !infersFromBody(parent as ts.FunctionLikeDeclaration);
  // In a function, an initial value narrows the declared type for what follows.
  if (parent.initializer === node && parent.type) return !ts.findAncestor(parent.parent, ts.isBlock);
  if (ts.isAsExpression(parent) && parent.expression === node) return !ts.isConstTypeReference(parent.type);
  if (ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node)) return true;
  if (!isStep(node)) return false;
  const holder = ts.findAncestor(parent, ts.isFunctionLike) as ts.FunctionLikeDeclaration | undefined;
  const body = holder?.asteriskToken || holder?.kind === SyntaxKind.Constructor ? undefined : holder?.body;
  return body !== undefined && remembered(asidesByBody, body, () => asidesOf(body)).has(node);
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
  return !ts.isFunctionLike(node) && !isStep(node) && (ts.forEachChild(node, returnsValue) ?? false);
}

/** A plain statement or a condition: a piece of a body that a result may or may not depend on. */
function isStep(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isExpressionStatement(node) || ts.isVariableStatement(node)) return true;
  return (ts.isIfStatement(parent) || ts.isThrowStatement(parent)) && parent.expression === node;
}

/** The steps of a body that neither give nor narrow any name that its result depends on. */
function asidesOf(body: ts.Node): Set<ts.Node> {
  const needed = new Set<string>();
  const asides = new Map<ts.Node, string[]>();
  function collect(node: ts.Node): void {
    if (isStep(node)) asides.set(node, namesAffectedBy(node));
    else if (ts.isStatement(node) && !ts.isFunctionLike(node)) ts.forEachChild(node, collect);
    else if (ts.isCaseBlock(node) || ts.isCaseOrDefaultClause(node) || ts.isCatchClause(node) || ts.isBlock(node)) {
      ts.forEachChild(node, collect);
    } else for (const name of namesIn(node)) needed.add(name);
  }
  collect(body);
  for (let size = -1; size !== asides.size; ) {
    size = asides.size;
    for (const [step, affected] of asides) {
      if (!affected.some((name) => needed.has(name))) continue;
      asides.delete(step);
      for (const name of namesIn(step)) needed.add(name);
    }
  }
  return new Set(asides.keys());
}

function namesAffectedBy(step: ts.Node): string[] {
  if (ts.isVariableStatement(step)) return step.declarationList.declarations.flatMap(({ name }) => namesIn(name));
  if (!ts.isExpressionStatement(step)) return ts.isThrowStatement(step.parent) ? [] : namesIn(step);
  const { expression } = step;
  if (ts.isBinaryExpression(expression)) return namesIn(expression.left);
  return ts.isCallExpression(expression) && NARROWING_CALL.test(expression.expression.getText()) ? namesIn(step) : [];
}

function namesIn(node: ts.Node, names: string[] = []): string[] {
  if (ts.isIdentifier(node)) names.push(node.text);
  else if (ts.isPropertyAccessExpression(node)) {
    if (node.expression.kind === SyntaxKind.ThisKeyword) names.push(`this.${node.name.text}`);
    else namesIn(node.expression, names);
  } else if (ts.isPropertyAssignment(node)) namesIn(node.initializer, names);
  else if (!ts.isJsxElement(node) && !ts.isJsxSelfClosingElement(node) && !ts.isJsxFragment(node)) {
    ts.forEachChild(node, (child) => void namesIn(child, names));
  }
  return names;
}
