import { keyOf, type Located, type SymbolChange, subjectOf } from "./compare.js";
import type { Difference } from "./difference.js";
import type { Graph, Vertex } from "./graph.js";
import { isLink } from "./outline.js";
import { wordsIn } from "./words.js";

/** Where an error is, and what in it hints at its cause. */
export interface ErrorClues extends Located {
  /** Texts that may name the cause, the most telling first. */
  clues: string[];
  /** Whether a module was not found. */
  isMissingModule: boolean;
}

export interface Suspect {
  change: SymbolChange;
  /** Higher is likelier. */
  score: number;
}

/** The change on one side that most likely caused an error: one that the error names, or else the nearest. */
export function likeliestChange(merged: Graph, difference: Difference, error: ErrorClues): Suspect | undefined {
  const key = keyOf(error.definition);
  const own = merged.find(error.path, key);
  const earlier = difference.parent.find(difference.pathInParent(error.path), key);
  // What was removed is found only from the parent, and what was added only from the merge.
  const [now, then] = [distancesFrom(merged, own), distancesFrom(difference.parent, earlier)];
  const { shape, body } = error.definition;
  const clues = [
    ...error.clues.map((clue) => new Set(wordsIn(clue))),
    new Set([shape.names, shape.members, body.names, body.members].flat()),
  ];

  const suspects = difference.changes.flatMap((change) => {
    const { kind, before, after } = change;
    const distance = Math.min(
      (before && then.get(`${before.path}\0${change.key}`)) ?? Infinity,
      (after && now.get(`${after.path}\0${change.key}`)) ?? Infinity,
    );
    const isVisible = kind === "moved" ? error.isMissingModule : kind !== "text" && (kind !== "body" || distance === 0);
    if (distance === Infinity || !isVisible) return [];
    const { definition } = subjectOf(change);
    const clue = clues.findIndex((words) => words.has(definition.name));
    const named = clue < 0 ? 0 : clues.length - clue;
    // New code, and the import that comes with it, is more often the victim than the cause.
    const doubt = (kind === "added" ? 25 : 0) + (isLink(definition) ? 5 : 0) + (distance === 0 ? 25 : 0);
    return { change, score: named * 10 - doubt - distance };
  });
  return suspects.toSorted((a, b) => b.score - a.score)[0];
}

function distancesFrom(graph: Graph, starts: Vertex[]): Map<string, number> {
  const distances = new Map(starts.map((vertex) => [vertex, 0]));
  for (const [vertex, distance] of distances) {
    const { source } = vertex.definition;
    const module = source && graph.resolve(vertex.path, source.module);
    const next = [
      ...graph.uses(vertex, "shape"),
      ...(distance === 0 ? graph.uses(vertex, "body") : []),
      ...vertex.members,
      ...(module === undefined ? [] : graph.wildcardsOf(module)),
      ...(source && graph.wildcardsOf(vertex.path).includes(vertex) ? graph.imported(vertex.path, source) : []),
    ];
    for (const used of next) if (!distances.has(used)) distances.set(used, distance + 1);
  }
  const nearestLast = [...distances].toReversed();
  return new Map(nearestLast.map(([{ path, definition }, distance]) => [`${path}\0${keyOf(definition)}`, distance]));
}
