import { ts } from "ts-morph";
import { isFromRegistry } from "./packages.js";
import type { Tree } from "./tree.js";

// Nothing is installed, so some errors say more about that than about the code.

const MISSING_MODULE = new Set([2306, 2307, 2732, 2792, 2834, 2835, 2882]);
const MISSING_NAME = new Set([2304, 2503, 2552, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868]);
const MISSING_MEMBER = new Set([2339, 2551, 2353, 2561, 4112, 4113]);
/** Tooling that is not here: `tslib`, a JSX runtime, a file of types. */
const MISSING_TOOLING = new Set([2354, 2688, 2875, 7016, 7026]);
/** What a value of unknown type leads to: an implicit `any`, or an expected error that does not come. */
const LOST_TYPE = new Set([2347, 2578, 2683, 7005, 7006, 7019, 7022, 7023, 7024, 7031, 7034, 7053]);

/**
 * `noise` is never reported. A missing `name` may be a global of some package, and a missing `member` may be
 * inherited from one.
 */
export type Doubt = "noise" | "name" | "member";

export function isMissingModule(code: number): boolean {
  return MISSING_MODULE.has(code);
}

export interface Site {
  tree: Tree;
  path: string;
  checker: ts.TypeChecker;
  file: ts.SourceFile;
  reachesOutside(): boolean;
}

export function doubtOf({ code, start = 0, messageText }: ts.Diagnostic, site: Site): Doubt | undefined {
  if (MISSING_TOOLING.has(code)) return "noise";
  if (MISSING_NAME.has(code)) return "name";
  const node = nodeAt(site.file, start);
  if (MISSING_MODULE.has(code) && ts.isStringLiteralLike(node)) {
    const { layout } = site.tree;
    const isUnread = layout.resolve(site.path, node.text) !== site.tree.resolve(site.path, node.text);
    return isUnread || isFromRegistry(layout.packages, site.path, node.text) ? "noise" : undefined;
  }
  if (LOST_TYPE.has(code)) return !needsAnnotation(node.parent) && site.reachesOutside() ? "noise" : undefined;
  const isUnknownProp = typeof messageText !== "string" && MISSING_MEMBER.has(messageText.next?.[0]?.code ?? 0);
  if (!MISSING_MEMBER.has(code) && !isUnknownProp) return undefined;
  const type = typeLackingMember(node, site.checker);
  return type && hasUnknownBase(type, site.checker, new Set()) ? "member" : undefined;
}

function nodeAt(parent: ts.Node, offset: number): ts.Node {
  const child = ts.forEachChild(parent, (node) => (node.pos <= offset && offset < node.end ? node : undefined));
  return child ? nodeAt(child, offset) : parent;
}

/** No package could have given this parameter a type. */
function needsAnnotation(node: ts.Node | undefined): boolean {
  if (!node || !ts.isParameter(node)) return false;
  return ts.isFunctionDeclaration(node.parent) || ts.isClassLike(node.parent.parent);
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
  return (checker.getApparentType(type).getSymbol()?.declarations ?? [])
    .flatMap((node) =>
      ts.isClassLike(node) || ts.isInterfaceDeclaration(node) ? [...(node.heritageClauses ?? [])] : [],
    )
    .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => types.map((base) => checker.getTypeAtLocation(base)))
    .some((base) => (base.flags & ts.TypeFlags.Any) !== 0 || hasUnknownBase(base, checker, seen));
}
