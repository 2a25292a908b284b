// Whether a type has members that only a package which is not here could tell.
import { ts } from "ts-morph";
import { isMissingMember, lacksMembers } from "./codes.js";
import type { CompileError } from "./errors.js";

export function isAboutMembers({ reason, message }: CompileError): boolean {
  return isMissingMember(reason) || lacksMembers(reason) || message.startsWith("Expected 0 arguments");
}

/** `node` is where the compiler points. */
export function mayBeInherited({ reason }: CompileError, node: ts.Node, checker: ts.TypeChecker): boolean {
  if (!isMissingMember(reason) && !lacksMembers(reason)) return callsUnknownConstructor(node, checker);
  const type = isMissingMember(reason) ? typeLackingMember(node, checker) : typeOfValue(node, checker);
  return type !== undefined && hasUnknownBase(type, checker, new Set());
}

/** A class with no constructor of its own takes what its base takes. */
function callsUnknownConstructor(argument: ts.Node, checker: ts.TypeChecker): boolean {
  const startsArgument = ({ parent, pos }: ts.Node) => !!parent && ts.isNewExpression(parent) && pos === argument.pos;
  const call = ts.findAncestor(argument, startsArgument)?.parent as ts.NewExpression | undefined;
  const signatures = call ? checker.getTypeAtLocation(call.expression).getConstructSignatures() : [];
  return signatures.some((one) => !one.declaration && hasUnknownBase(one.getReturnType(), checker, new Set()));
}

/** The compiler points at a value, or at the name that the value is given to. */
function typeOfValue(node: ts.Node, checker: ts.TypeChecker): ts.Type {
  const { name, initializer } = (node.parent ?? {}) as { name?: ts.Node; initializer?: ts.Node };
  const value = name === node && initializer ? initializer : node;
  return checker.getTypeAtLocation((ts.isJsxExpression(value) && value.expression) || value);
}

function typeLackingMember({ parent }: ts.Node, checker: ts.TypeChecker): ts.Type | undefined {
  if (!parent) return undefined;
  if (ts.isPropertyAccessExpression(parent)) return checker.getTypeAtLocation(parent.expression);
  if (ts.isBindingElement(parent) || ts.isClassLike(parent.parent)) return checker.getTypeAtLocation(parent.parent);
  const literal = parent.parent;
  const isLiteral = ts.isObjectLiteralExpression(literal) || ts.isJsxAttributes(literal);
  return isLiteral ? checker.getContextualType(literal) : undefined;
}

function hasUnknownBase(type: ts.Type, checker: ts.TypeChecker, seen: Set<ts.Type>): boolean {
  if (seen.has(type)) return false;
  seen.add(type);
  if (type.isUnionOrIntersection()) return type.types.some((part) => hasUnknownBase(part, checker, seen));
  const symbol = checker.getApparentType(type).getSymbol();
  return (symbol?.declarations ?? [])
    .flatMap((node) =>
      ts.isClassLike(node) || ts.isInterfaceDeclaration(node) ? [...(node.heritageClauses ?? [])] : [],
    )
    .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => types.map((base) => checker.getTypeAtLocation(base)))
    .some((base) => (base.flags & ts.TypeFlags.Any) !== 0 || hasUnknownBase(base, checker, seen));
}
