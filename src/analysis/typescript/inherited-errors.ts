import { keyOf } from "../symbols/compare.js";
import { grouped } from "../symbols/maps.js";
import { type CompileError, errorFinder, hasLine, type PlacedError, type Request } from "./errors.js";
import type { Wanted } from "./regions.js";
import type { Parent, Sides } from "./sides.js";
import type { Tree } from "./tree.js";

/** Asks the parents first about the same definitions, which settles nearly all errors, and then about the rest of the file. */
export function withoutInherited(errors: CompileError[], sides: Sides): CompileError[] {
  let left = errors;
  const finders = likeliestFirst(errors, sides).map((parent) => {
    const find = errorFinder(parent.tree, [...new Set(errors.map(({ path }) => parent.pathInParent(path)))]);
    return { parent, find };
  });
  for (const { parent, find } of finders) {
    const known = new Set(find(sameDefinitions(left, parent)).map((error) => exactKey(error, error.path)));
    left = left.filter((error) => !known.has(exactKey(error, parent.pathInParent(error.path))));
  }
  for (const { parent, find } of finders) {
    left = [...grouped(left, ({ path }) => path)].flatMap(([path, own]) => {
      const theirs = find(
        new Map([[parent.pathInParent(path), placesAlike(own, parent.tree, parent.pathInParent(path))]]),
      );
      return withoutMatches(own, theirs, (error) => hasLine(sides.merged, path, error));
    });
  }
  return left;
}

/** The parent that wrote the code is the likelier to have its errors. */
export function likeliestFirst(errors: PlacedError[], { target, head }: Sides): Parent[] {
  const isWrittenIn = ({ tree, pathInParent }: Parent, { path, definition }: PlacedError) =>
    tree.outlines.get(pathInParent(path))?.definitions.some(({ text }) => text === definition?.text);
  const share = (parent: Parent) => errors.filter((error) => isWrittenIn(parent, error)).length;
  return [target, head].toSorted((a, b) => share(b) - share(a));
}

function sameDefinitions(errors: CompileError[], parent: Parent): Request {
  const vertices = errors.flatMap(({ path, definition }) =>
    definition ? parent.tree.graph.find(parent.pathInParent(path), keyOf(definition)) : [],
  );
  return grouped(new Set(vertices), ({ path }) => path);
}

/** Where a parent's file could have errors that match these. A very large file takes seconds to check whole. */
function placesAlike(errors: CompileError[], tree: Tree, path: string): Wanted[] | "whole" {
  if (!errors.every(({ isLocal }) => isLocal)) return "whole";
  const text = tree.snapshot.text(path) ?? "";
  return tree.graph.verticesOf(path).filter(({ definition: { name, start, end }, members }) => {
    const own = members.length > 0 ? "" : text.slice(start, end).replace(/\s+/g, " ");
    return errors.some(({ span, definition }) => own.includes(span) || definition?.name === name);
  });
}

/** Never the line's number, which shifts, nor the message, which spells out types that may have grown. */
export function exactKey({ code, span, lineText, definition }: PlacedError, path: string): string {
  return [path, definition?.owner, definition?.name, code, span, lineText].join("\0");
}

/**
 * An error is still the parent's after the other side has reworded its line or renamed what holds it. A parent's
 * error whose line is still there accounts for that line, and for no other.
 */
function withoutMatches(
  own: CompileError[],
  theirs: CompileError[],
  isStillThere: (error: CompileError) => boolean,
): CompileError[] {
  const used = new Set<CompileError>();
  return own.filter((error) => {
    const alike = theirs.filter(({ code }) => code === error.code);
    if (alike.some((other) => exactKey(other, "") === exactKey(error, ""))) return false;
    // A side that relies on the same unknown name takes it from a package.
    if (error.doubt && alike.some(({ message }) => message === error.message)) return false;
    const match = alike.find(
      (other) =>
        !used.has(other) &&
        (other.lineText === error.lineText || (other.message === error.message && isNear(other, error))) &&
        !isStillThere(other),
    );
    if (match) used.add(match);
    return !match;
  });
}

function isNear(one: CompileError, other: CompileError): boolean {
  return one.definition?.name === other.definition?.name || one.span === other.span;
}
