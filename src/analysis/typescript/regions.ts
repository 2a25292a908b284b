import { ts } from "ts-morph";
import type { Vertex } from "../symbols/graph.js";
import { type Definition, EVERYTHING } from "../symbols/outline.js";
import { internalsOf, unsuppressedErrors } from "./compiler.js";

export interface Wanted extends Vertex {
  isEdited?: boolean;
}

/** The statements and class members to check for these definitions. Undefined where only the whole file will do. */
export function nodesFor(program: ts.Program, file: ts.SourceFile, wanted: Wanted[]): ts.Node[] | undefined {
  // Asking for the checker binds the file, which gives its nodes their parents.
  const checker = program.getTypeChecker();
  const nodes = new Set<ts.Node>();
  for (const { definition, isEdited } of wanted) {
    const holds = ({ pos, end }: ts.Node) => pos <= definition.start && definition.start < end;
    const statement = file.statements.find(holds);
    if (!statement || needsItsFile(definition)) return undefined;
    const member = ts.isClassDeclaration(statement) && definition.owner ? statement.members.find(holds) : undefined;
    nodes.add(member && !needsItsClass(checker, member, definition.name, isEdited) ? member : statement);
  }
  return [...nodes].filter((node) => !nodes.has(node.parent));
}

/** Two `export *` that collide are found only with the whole file. */
export function needsItsFile({ kind, name }: Definition): boolean {
  return kind === "file" || name === EVERYTHING;
}

/** Some errors in a member are found by the check of its class, which costs that of every other member too. */
function needsItsClass(checker: ts.TypeChecker, member: ts.ClassElement, name: string, isEdited?: boolean): boolean {
  const { members, heritageClauses = [] } = member.parent as ts.ClassDeclaration;
  const mustBeAssigned =
    ts.isPropertyDeclaration(member) && !member.initializer && !member.questionToken && !member.exclamationToken;
  const hasNamesake = members.some((other) => other !== member && other.name?.getText() === name);
  if (isEdited && (mustBeAssigned || hasNamesake)) return true;
  if (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Override) return true;
  return heritageClauses
    .flatMap(({ types }) => [...types])
    .flatMap((base) => [base, base.expression])
    .some((base) => checker.getTypeAtLocation(base).getProperty(name) !== undefined);
}

/** Whether a `@ts-expect-error` in these nodes may have nothing left to expect, which a partial check never says. */
export function hasIdleDirective(program: ts.Program, file: ts.SourceFile, nodes: ts.Node[]): boolean {
  const directives = (internalsOf(file).commentDirectives ?? [])
    .map(({ range }) => range)
    .filter(({ pos, end }) => file.text.slice(pos, end).includes("@ts-expect-error"))
    .filter(({ pos }) => nodes.some((node) => node.pos <= pos && pos < node.end));
  if (directives.length === 0) return false;
  const lineOf = (offset: number) => file.getLineAndCharacterOfPosition(Math.max(0, offset)).line;
  const errorLines = new Set(unsuppressedErrors(program, file).map(({ start = 0 }) => lineOf(start)));
  return directives.some(({ end }) => !errorLines.has(lineOf(end) + 1));
}

/** The innermost node at an offset. */
export function nodeAt(parent: ts.Node, offset: number): ts.Node {
  const child = ts.forEachChild(parent, (node) => (node.pos <= offset && offset < node.end ? node : undefined));
  return child ? nodeAt(child, offset) : parent;
}
