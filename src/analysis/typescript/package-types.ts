import type { Vertex } from "../symbols/graph.js";
import type { BlamedErrors } from "./blame.js";
import type { Tree } from "./tree.js";

const MOST_STEPS = 4;

/** What is left of a type that is inferred from `any`, or taken with `keyof`. */
const DEGRADED_TYPE = /\bunknown\b|'\{\}'|string \| number \| symbol/;

/** Whether the errors only show that a definition now takes its type from a package, which is not installed. */
export function isLostToPackage({ errors, change }: BlamedErrors, { graph, snapshot }: Tree): boolean {
  if (!change?.after || !errors.every(({ message }) => DEGRADED_TYPE.test(message))) return false;
  const { path, definition } = change.after;
  const newNames = definition.shape.names.filter((name) => !change.before?.definition.shape.names.includes(name));
  const sources = new Set<Vertex>(newNames.flatMap((name) => graph.named(path, name)));
  for (let step = 1; step < MOST_STEPS; step++) {
    for (const used of [...sources].flatMap((vertex) => graph.uses(vertex, "shape"))) sources.add(used);
  }
  const isMeant = [change.after, ...sources].some((source) =>
    /\bunknown\b/.test(snapshot.text(source.path)?.slice(source.definition.start, source.definition.end) ?? ""),
  );
  return !isMeant && [...sources].some((vertex) => graph.isExternal(vertex));
}
