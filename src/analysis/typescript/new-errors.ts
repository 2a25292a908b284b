import { grouped } from "../symbols/maps.js";
import { select } from "../symbols/selection.js";
import { type CompileError, errorFinder, type Request } from "./errors.js";
import { withoutInherited } from "./inherited-errors.js";
import { canBeNew } from "./lost-names.js";
import { screened } from "./screen.js";
import type { Parent, Sides } from "./sides.js";

export interface Comparison {
  /** The errors that the merged tree has and neither parent has. */
  errors: CompileError[];
  /** Files that could have one, and that no project checks. */
  uncovered: string[];
}

export function newErrors(sides: Sides, isIgnored: (path: string) => boolean): Comparison {
  const request = new Map([...requestFor(sides)].filter(([path]) => !isIgnored(path)));
  const paths = [...request.keys()];
  const left = screened(request, sides);
  const found = errorFinder(sides.merged, [...left.keys()])(left).filter((error) => canBeNew(error, sides));
  return {
    errors: withoutInherited(found, sides),
    uncovered: paths.filter((path) => !sides.merged.checkerOf(path)),
  };
}

function requestFor({ merged, target, head }: Sides): Request {
  const editedBy = ({ fileChanges }: Parent) => fileChanges.flatMap(({ after }) => after?.path ?? []);
  const byHead = new Set(editedBy(target));
  const editedByBoth = new Set(editedBy(head).filter((path) => byHead.has(path) && merged.outlines.has(path)));
  const selected = select(merged.graph, [target, head], editedByBoth);
  const request: Request = grouped(selected, ({ path }) => path);
  for (const path of editedByBoth) {
    // Each side may have dropped one of the last two uses of a name, which only the whole file shows.
    const { noUnusedLocals, noUnusedParameters } = merged.layout.projectOf(path).options;
    if (noUnusedLocals || noUnusedParameters || merged.outlines.get(path)?.hasSyntaxErrors) request.set(path, "whole");
  }
  for (const path of request.keys()) if (path.endsWith(".json")) request.delete(path);
  return request;
}
