import { keyOf, type SymbolChange, subjectOf } from "../symbols/compare.js";
import { grouped } from "../symbols/maps.js";
import { likeliestChange } from "../symbols/suspects.js";
import { wordsIn } from "../symbols/words.js";
import type { DependencyChange } from "./dependencies/changes.js";
import { type CompileError, hasLine } from "./errors.js";
import type { Parent, Sides } from "./sides.js";
import type { Tree } from "./tree.js";

/** Tracing an error walks the graph four times. Past this many, an error joins one that reads the same. */
const MOST_TRACED = 100;

/** One name is defined twice, and the compiler points at it. */
const DUPLICATE = new Set([1117, 2300, 2323, 2393, 2451]);

/** Who wrote the broken line. With `neither`, it was there before both. */
export type Author = "head" | "target" | "neither";

/** The errors that one change causes. */
export interface BlamedErrors {
  errors: [CompileError, ...CompileError[]];
  author: Author;
  /** Whose change it is that the line does not fit. */
  changedBy: "head" | "target" | "both";
  /** Missing where no definition is to blame, as when a config changed. */
  change?: SymbolChange;
  /** The name that each side has defined, which may lie inside the changed definition. */
  duplicate?: string;
  onTarget?: SymbolChange;
  onHead?: SymbolChange;
  /** The package or schema that `changedBy` changed, where no definition explains the error better. */
  dependency?: DependencyChange;
}

const UNTRACED = { author: "neither", changedBy: "target" } as const;

export function breakagesOf(sides: Sides, errors: CompileError[]): BlamedErrors[] {
  const traced = errors.slice(0, MOST_TRACED).map((error) => trace(sides, error));
  const alike = new Map(traced.map((breakage) => [breakage.errors[0].message, breakage]));
  const rest = errors
    .slice(MOST_TRACED)
    .map((error): BlamedErrors => ({ ...UNTRACED, ...alike.get(error.message), errors: [error] }));
  return [...grouped([...traced, ...rest], groupOf).values()].flatMap(([first, ...others]) =>
    first ? { ...first, errors: [...first.errors, ...others.flatMap((other) => other.errors)] } : [],
  );
}

function groupOf({ change, changedBy, duplicate, dependency }: BlamedErrors): string {
  if (duplicate !== undefined) return duplicate;
  if (!change) return dependency ? JSON.stringify([changedBy, dependency]) : "";
  // A file that went takes all its names with it.
  const key = change.kind === "moved" ? "" : change.key;
  return [changedBy, subjectOf(change).path, key].join("\0");
}

function trace({ merged, target, head }: Sides, error: CompileError): BlamedErrors {
  const { path, definition, span, message, lineText, isMissingModule } = error;
  const [isInTarget, isInHead] = [target, head].map(({ tree, pathInParent }) =>
    hasLine(tree, pathInParent(path), error),
  );
  const author = isInTarget === isInHead ? "neither" : isInHead ? "head" : "target";
  const hints = definition && { path, definition, clues: [span, message, lineText], isMissingModule };
  // What the head lacks is the target's work, and the other way round.
  const dependencies = [head, target].map((parent) => nearestDependencyChange(merged, parent, error));
  const [onTarget, onHead] = [head, target].map((parent, index) => {
    const suspect = hints && likeliestChange(merged.graph, parent, hints);
    // New compiler options or packages explain an error better than a definition that it does not name.
    return suspect && suspect.score <= 0 && (parent.isReconfigured(path) || dependencies[index]) ? undefined : suspect;
  });

  const isTwice =
    onTarget?.change.kind === "added" && onHead?.change.kind === "added" && onTarget.change.key === onHead.change.key;
  const isHeads = author === "target" || (author === "neither" && !onTarget && onHead !== undefined);
  const duplicate = DUPLICATE.has(error.code) ? span : undefined;
  const changedBy = isTwice || duplicate ? "both" : isHeads ? "head" : "target";
  const change = (changedBy === "head" ? onHead : onTarget)?.change;
  const dependency = change ? undefined : dependencies[changedBy === "head" ? 1 : 0];
  const suspects = { onTarget: onTarget?.change, onHead: onHead?.change };
  return { errors: [error], author, changedBy, change, duplicate, dependency, ...suspects };
}

/** By the names that the broken code uses, then by its file's imports, and last among the project's globals. */
function nearestDependencyChange(
  merged: Tree,
  { dependencies }: Parent,
  { path, definition, lineText }: CompileError,
): DependencyChange | undefined {
  if (!dependencies) return undefined;
  const { graph } = merged;
  const named = wordsIn(lineText).flatMap((word) => graph.named(path, word));
  const own = definition ? graph.find(path, keyOf(definition)) : [];
  const used = new Set([...named, ...own, ...own.flatMap((vertex) => graph.uses(vertex, "body"))]);
  for (const vertex of used) {
    const dependency = vertex.definition.source && dependencies.ofImport(vertex.path, vertex.definition.source.module);
    if (dependency) return dependency;
    for (const next of [...graph.uses(vertex, "shape"), ...vertex.members]) used.add(next);
  }
  for (const file of merged.withImports([path])) {
    const [dependency] = merged.modulesOf(file).flatMap((module) => dependencies.ofImport(file, module) ?? []);
    if (dependency) return dependency;
  }
  const project = merged.checkerOf(path);
  return project && dependencies.ofGlobals(project)[0];
}
