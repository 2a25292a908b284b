import { ts } from "ts-morph";
import { isFromRegistry } from "./packages.js";
import { nodeAt } from "./regions.js";
import { isGapInStandIn } from "./stand-ins.js";
import type { Tree } from "./tree.js";

// Nothing is installed, so some errors say more about that than about the code.

const MISSING_MODULE = new Set([2306, 2307, 2732, 2792, 2834, 2835, 2882]);
const MISSING_NAME = new Set([2304, 2503, 2552, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868]);
const MISSING_MEMBER = new Set([2339, 2551, 2353, 2561, 4112, 4113]);
const LACKS_MEMBERS = new Set([2559, 2739, 2740, 2741]);
const MISSING_EXPORT = new Set([2305, 2459, 2460, 2614, 2724]);
/** Types that packages add to. */
const OPEN_TYPES = /^(ImportMeta(Env)?|Window|globalThis)$/;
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

export function isMissingName(code: number): boolean {
  return MISSING_NAME.has(code);
}

export function isMissingTooling(code: number): boolean {
  return MISSING_TOOLING.has(code);
}

export function isLostType(code: number): boolean {
  return LOST_TYPE.has(code);
}

/** A file that is too large to read counts as one. */
export function isAbsentPackage(tree: Tree, path: string, module: string): boolean {
  const isUnread = tree.layout.resolve(path, module) !== tree.resolve(path, module);
  return isUnread || isFromRegistry(tree.layout.packages, path, module);
}

export interface Site {
  tree: Tree;
  path: string;
  checker: ts.TypeChecker;
  file: ts.SourceFile;
  /** Whether some type in the file may come from a package. */
  lacksTypes: boolean;
}

export function doubtOf({ code, start = 0, messageText }: ts.Diagnostic, site: Site): Doubt | undefined {
  const message = ts.flattenDiagnosticMessageText(messageText, " ");
  if (MISSING_TOOLING.has(code) || isGapInStandIn(message)) return "noise";
  if (MISSING_NAME.has(code)) return "name";
  const node = nodeAt(site.file, start);
  if (MISSING_MODULE.has(code) && ts.isStringLiteralLike(node)) {
    return isAbsentPackage(site.tree, site.path, node.text) ? "noise" : undefined;
  }
  if (MISSING_EXPORT.has(code)) return passesOnPackage(node, site) ? "member" : undefined;
  if (LOST_TYPE.has(code)) return !needsAnnotation(node.parent) && site.lacksTypes ? "noise" : undefined;
  if (message.startsWith("Expected 0 arguments"))
    return callsUnknownConstructor(node, site.checker) ? "noise" : undefined;
  const reason = innermostCode(messageText) ?? code;
  const type = MISSING_MEMBER.has(reason)
    ? typeLackingMember(node, site.checker)
    : LACKS_MEMBERS.has(reason) && typeOfValue(node, site.checker);
  return type && hasUnknownBase(type, site.checker, new Set()) ? "member" : undefined;
}

function innermostCode(message: string | ts.DiagnosticMessageChain): number | undefined {
  if (typeof message === "string") return undefined;
  const [next] = message.next ?? [];
  return next ? innermostCode(next) : message.code;
}

/** Whether the module of this import has an `export *` from a package. */
function passesOnPackage(node: ts.Node, { tree, path }: Site): boolean {
  const { moduleSpecifier } = (ts.findAncestor(node, ts.isStatement) ?? {}) as { moduleSpecifier?: ts.StringLiteral };
  const modules = new Set([moduleSpecifier && tree.resolve(path, moduleSpecifier.text)]);
  for (const module of modules) {
    for (const { definition } of module === undefined ? [] : tree.graph.wildcardsOf(module)) {
      const source = definition.source?.module ?? "";
      if (isFromRegistry(tree.layout.packages, module ?? "", source)) return true;
      modules.add(tree.resolve(module ?? "", source));
    }
  }
  return false;
}

/** A class with no constructor of its own takes what its base takes. */
function callsUnknownConstructor(argument: ts.Node, checker: ts.TypeChecker): boolean {
  const first = ts.findAncestor(
    argument,
    ({ parent, pos }) => !!parent && ts.isNewExpression(parent) && pos === argument.pos,
  );
  const signatures = first
    ? checker.getTypeAtLocation((first.parent as ts.NewExpression).expression).getConstructSignatures()
    : [];
  return signatures.some((one) => !one.declaration && hasUnknownBase(one.getReturnType(), checker, new Set()));
}

/** No package could have given this parameter a type. */
function needsAnnotation(node: ts.Node | undefined): boolean {
  if (!node || !ts.isParameter(node)) return false;
  return ts.isFunctionDeclaration(node.parent) || ts.isClassLike(node.parent.parent);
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
  if (OPEN_TYPES.test(symbol?.name ?? "")) return true;
  return (symbol?.declarations ?? [])
    .flatMap((node) =>
      ts.isClassLike(node) || ts.isInterfaceDeclaration(node) ? [...(node.heritageClauses ?? [])] : [],
    )
    .filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
    .flatMap(({ types }) => types.map((base) => checker.getTypeAtLocation(base)))
    .some((base) => (base.flags & ts.TypeFlags.Any) !== 0 || hasUnknownBase(base, checker, seen));
}
