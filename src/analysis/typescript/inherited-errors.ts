import { grouped } from "../symbols/maps.js";
import { errorsIn, type ProgramScope } from "./checker.js";
import { isMissingMember, isMissingName } from "./codes.js";
import { type CompileError, hasLine } from "./errors.js";
import type { Parent } from "./sides.js";
import type { Tree } from "./tree.js";

export interface MatchOptions {
  merged: Tree;
  scope: ProgramScope;
  /** Whether a file's missing names may all be some package's. */
  mayLackGlobals(path: string): boolean;
}

/** Those of the merged tree's errors that a parent does not have. */
export function withoutInherited(errors: CompileError[], parent: Parent, matching: MatchOptions): CompileError[] {
  const byPath = grouped(errors, ({ path }) => path);
  const inParent = errorsIn(parent.tree, [...byPath.keys()].map(parent.pathInParent), matching.scope);
  const theirs = grouped(inParent, ({ path }) => path);
  const left = [...byPath].flatMap(([path, own]) =>
    withoutMatches(own, theirs.get(parent.pathInParent(path)) ?? [], matching),
  );
  return withoutMoved(left, parent, matching);
}

/** Code that was moved to another file takes its errors along. */
function withoutMoved(errors: CompileError[], parent: Parent, { merged, scope }: MatchOptions): CompileError[] {
  const { tree, fileChanges } = parent;
  const origins = fileChanges.flatMap(({ before, after }) => {
    const hasLeft = (error: CompileError) =>
      tree.snapshot.text(before?.path ?? "")?.includes(error.lineText) &&
      !merged.snapshot.text(after?.path ?? "")?.includes(error.lineText);
    return before && errors.some(hasLeft) ? before.path : [];
  });
  const moved = new Set(errorsIn(tree, origins, scope).map(exactKey));
  return errors.filter((error) => !moved.has(exactKey(error)));
}

/** Never the line's number, which shifts, nor the message, which spells out types that may have grown. */
function exactKey({ code, span, lineText, definition }: CompileError): string {
  return [definition?.owner, definition?.name, code, span, lineText].join("\0");
}

/**
 * An error is still the parent's after the other side has reworded its line or renamed what holds it. A parent's
 * error whose line is still there accounts for that line, and for no other.
 */
function withoutMatches(own: CompileError[], theirs: CompileError[], matching: MatchOptions): CompileError[] {
  const { merged, mayLackGlobals } = matching;
  const [exact, used] = [new Set(theirs.map(exactKey)), new Set<CompileError>()];
  return own.filter((error) => {
    if (exact.has(exactKey(error))) return false;
    const alike = theirs.filter(({ code }) => code === error.code);
    // A side that relies on the same unknown name takes it from a package.
    const isUnknownName = isMissingName(error.code) || isMissingMember(error.reason);
    if (isUnknownName && alike.some(({ message }) => message === error.message) && mayLackGlobals(error.path))
      return false;
    const match = alike.find(
      (other) => !used.has(other) && isSameError(other, error) && !hasLine(merged, error.path, other),
    );
    if (match) used.add(match);
    return !match;
  });
}

function isSameError(one: CompileError, other: CompileError): boolean {
  const [around, aroundOther] = [one, other].map(({ lineText, span }) => lineText.replace(span, ""));
  // A message names what it points at, so it changes when that is renamed.
  if (one.lineText === other.lineText || (around !== "" && around === aroundOther)) return true;
  return one.message === other.message && (one.definition?.name === other.definition?.name || one.span === other.span);
}
