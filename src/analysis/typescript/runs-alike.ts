import { ts } from "ts-morph";
import type { Definition } from "../symbols/outline.js";

export interface Code {
  path: string;
  text: string;
  definition: Definition;
}

/**
 * Whether two versions of a definition differ only in what the compiler judges: their annotations, or which fields a
 * schema, a table or a router has.
 */
export function runsAlike(before: Code, after: Code): boolean {
  const [one, other] = [nodeOf(before), nodeOf(after)];
  return one !== undefined && other !== undefined && areAlike(one, other);
}

function nodeOf({ path, text, definition: { start, end } }: Code): ts.Node | undefined {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  function find(node: ts.Node): ts.Node | undefined {
    if (node.pos > start || node.end < end) return undefined;
    return node !== file && node.end === end && node.getStart() === start ? node : ts.forEachChild(node, find);
  }
  return find(file);
}

function areAlike(first: ts.Node, second: ts.Node): boolean {
  const [one, other] = [withoutCasts(first), withoutCasts(second)];
  if (one.kind !== other.kind || leafOf(one) !== leafOf(other)) return false;
  const [these, those] = [partsOf(one, other), partsOf(other, one)];
  return these.length === those.length && these.every((part, index) => areAlike(part, those[index] as ts.Node));
}

function withoutCasts(node: ts.Node): ts.Node {
  const isCast = ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node);
  return isCast || ts.isParenthesizedExpression(node) ? withoutCasts(node.expression) : node;
}

function leafOf(node: ts.Node): unknown {
  return (node as { text?: string }).text ?? (node as { operator?: ts.SyntaxKind }).operator;
}

/** The children that run, less the fields that the counterpart lacks. */
function partsOf(node: ts.Node, counterpart: ts.Node): ts.Node[] {
  const annotated = node as Partial<ts.MethodSignature & ts.CallExpression>;
  const { type, typeArguments = [], typeParameters = [], questionToken } = annotated;
  const erased = new Set<ts.Node | undefined>([type, questionToken, ...typeArguments, ...typeParameters]);
  const fields = ts.isObjectLiteralExpression(counterpart)
    ? counterpart.properties.map(({ name }) => name?.getText())
    : [];
  const isOwnField = (child: ts.Node) =>
    ts.isPropertyAssignment(child) &&
    ts.isCallExpression(child.initializer) &&
    !fields.includes(child.name.getText()) &&
    ts.findAncestor(node, ts.isFunctionLike) === undefined;
  const parts: ts.Node[] = [];
  ts.forEachChild(node, (child) => void (erased.has(child) || isOwnField(child) || parts.push(child)));
  return parts;
}
