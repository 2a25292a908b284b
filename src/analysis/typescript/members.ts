import { ts } from "ts-morph";
import type { DefinitionKind } from "../symbols/outline.js";
import { type Facets, facetsOf } from "./facets.js";

/** Wrappers that keep each member's name, so that a member stays itself inside them. */
const TRANSPARENT_TYPES = /^(Readonly|Partial|Required)$/;

export interface Member extends Facets {
  node: ts.Node;
  name: string;
  kind: DefinitionKind;
}

/** The named members of a class, an interface, an object type or an object. The rest stay part of their owner. */
export function membersOf(owner: ts.Node): Member[] {
  return memberLists(owner).flatMap((list, index) =>
    list.flatMap((node) => {
      const name = nameOf(node);
      if (name === undefined) return [];
      // Under a declared type, a value's own members are not seen from outside.
      const isSeen = !(ts.isVariableDeclaration(owner) && owner.type);
      const parts = isSeen ? { shape: [node, ...assigningCode(node)] } : { body: [node] };
      const member = { node, name, kind: kindOf(node), ...facetsOf({ ...parts, label: String(index) }) };
      return [member, ...parameterProperties(node)];
    }),
  );
}

export function kindOf(node: ts.Node): DefinitionKind {
  if (ts.isClassLike(node)) return "class";
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) return "type";
  if (ts.isInterfaceDeclaration(node.parent) || ts.isTypeLiteralNode(node.parent)) return "type";
  const { initializer = node } = node as { initializer?: ts.Node };
  return ts.isFunctionLike(initializer) ? "function" : "value";
}

function memberLists(node: ts.Node): (readonly ts.NamedDeclaration[])[] {
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) return [node.members];
  // A spread's place among the members decides which of them it overrides.
  if (ts.isObjectLiteralExpression(node)) return node.properties.some(ts.isSpreadAssignment) ? [] : [node.properties];
  if (ts.isVariableDeclaration(node)) return node.initializer ? memberLists(node.initializer) : [];
  if (ts.isTypeAliasDeclaration(node) || ts.isParenthesizedTypeNode(node)) return memberLists(node.type);
  if (ts.isIntersectionTypeNode(node)) return node.types.flatMap(memberLists);
  if (ts.isSatisfiesExpression(node) || ts.isAsExpression(node)) return memberLists(node.expression);
  if (ts.isTypeReferenceNode(node) && TRANSPARENT_TYPES.test(node.typeName.getText())) {
    return node.typeArguments?.flatMap(memberLists) ?? [];
  }
  return [];
}

function nameOf(node: ts.NamedDeclaration): string | undefined {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const { name } = node;
  return name && (ts.isMemberName(name) || ts.isStringLiteral(name)) && name.text !== "" ? name.text : undefined;
}

/** A property with neither a type nor a value takes its type from what the constructor assigns. */
function assigningCode(node: ts.Node): ts.Node[] {
  if (!ts.isPropertyDeclaration(node) || node.type || node.initializer) return [];
  return node.parent.members.filter(ts.isConstructorDeclaration).flatMap(({ body }) => [...(body?.statements ?? [])]);
}

function parameterProperties(node: ts.Node): Member[] {
  if (!ts.isConstructorDeclaration(node)) return [];
  return node.parameters.flatMap((parameter) =>
    ts.isParameterPropertyDeclaration(parameter, node)
      ? { node: parameter, name: parameter.name.text, kind: "value" as const, ...facetsOf({ shape: [parameter] }) }
      : [],
  );
}
