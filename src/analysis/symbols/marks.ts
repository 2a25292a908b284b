import type { SymbolChange } from "./compare.js";
import type { Graph, Part, Vertex } from "./graph.js";
import { remembered } from "./maps.js";
import { EVERYTHING, qualifiedName } from "./outline.js";
import { IN_BODY, IN_SHAPE, type Reach, UNREACHED, type Users } from "./users.js";

/** How the merged tree differs from one of its parents. */
export interface Difference {
  parent: Graph;
  /** From the parent to the merged tree. */
  changes: SymbolChange[];
  /** Where the parent has a file of the merged tree. */
  pathInParent(path: string): string;
  /** Whether this file is compiled in another way than in the parent. */
  isReconfigured(path: string): boolean;
}

/** The vertices of the merged tree, by number, that can compile otherwise than they do in one parent. */
export interface Marks {
  edited: Set<number>;
  /** Edited, or naming something whose type changed. */
  direct: Set<number>;
  /** Those, and whatever can hold a value of a type with a changed member. */
  reach: Reach;
  /** The types in which a member of each name changed. */
  members: Map<string, Set<number>>;
}

/** Starts from what differs, and follows shapes to their users. A changed member marks only those who mention it. */
export function marksOf(users: Users, difference: Difference): Marks {
  const { graph, vertices } = users;
  const edited = new Set<number>();
  const direct = new Set<number>();
  const reshaped = new Set<number>();
  const members = new Map<string, Set<number>>();

  function mark(number: number, part: Part): void {
    direct.add(number);
    if (part === "shape") reshaped.add(number);
  }

  function markMember(owner: Vertex, name: string): void {
    const [type, types] = [users.numberOf(owner), remembered(members, name, () => new Set<number>())];
    if (types.has(type)) return;
    types.add(type);
    const reach = users.reachOf(type);
    for (const mention of [name, EVERYTHING]) {
      for (const user of users.mentioning(mention)) {
        if (reach[user] === UNREACHED) continue;
        const isInShape = reach[user] === IN_SHAPE && vertices[user]?.definition.shape.members.includes(mention);
        mark(user, isInShape ? "shape" : "body");
      }
    }
  }

  for (const change of difference.changes) {
    const { kind, key, before, after } = change;
    if (kind === "moved") continue;
    for (const vertex of after ? graph.find(after.path, key) : []) {
      edited.add(users.numberOf(vertex));
      mark(users.numberOf(vertex), kind === "added" || kind === "shape" ? "shape" : "body");
    }
    if (!before || !(kind === "removed" || (kind === "shape" && before.definition.isGlobal))) continue;
    const { name, owner, isGlobal } = before.definition;
    const paths = [...graph.outlines.keys()].filter((path) => difference.pathInParent(path) === before.path);
    const nearby = paths.flatMap((path) => graph.verticesOf(path));
    if (owner !== undefined) {
      for (const type of paths.flatMap((path) => graph.find(path, owner))) markMember(type, name);
    }
    for (const vertex of isGlobal ? vertices : owner === undefined ? nearby : []) {
      const mentions = (part: Part) => vertex.definition[part][owner === undefined ? "names" : "members"];
      const part = PARTS.find((part) => mentions(part).includes(name));
      if (part) mark(users.numberOf(vertex), part);
    }
  }
  for (const vertex of rebound(graph, difference)) mark(users.numberOf(vertex), "shape");

  // A set's iterator also visits what is added on the way.
  for (const number of reshaped) {
    const vertex = vertices[number];
    if (vertex?.owner) markMember(vertex.owner, vertex.definition.name);
    for (const user of users.inShape[number] ?? []) mark(user, "shape");
    for (const user of users.inBody[number] ?? []) mark(user, "body");
  }
  const reach = users.reachOfAll([...reshaped, ...[...members.values()].flatMap((types) => [...types])]);
  for (const number of direct) reach[number] ||= IN_BODY;
  return { edited, direct, reach, members };
}

const PARTS: Part[] = ["shape", "body"];

/** Vertices whose meaning changed under them: their file has other settings, or an import leads elsewhere. */
function* rebound(graph: Graph, { parent, pathInParent, isReconfigured }: Difference): Generator<Vertex> {
  for (const [path, outline] of graph.outlines) {
    const earlierPath = pathInParent(path);
    const isWhole = isReconfigured(path) || parent.outlines.get(earlierPath)?.preamble !== outline.preamble;
    for (const vertex of graph.verticesOf(path)) {
      if (isWhole || leadsElsewhere(graph, vertex, parent, { ...vertex, path: earlierPath })) yield vertex;
    }
  }
}

function leadsElsewhere(graph: Graph, vertex: Vertex, parent: Graph, earlier: Vertex): boolean {
  const { source, shape, body } = vertex.definition;
  if (!source && !areAlike(graph.links(vertex), parent.links(earlier))) return true;
  const inPlace = [...shape.modules, ...body.modules].map((module) => ({ module, name: EVERYTHING }));
  return (source ? [source, ...inPlace] : inPlace).some(
    (wanted) =>
      graph.resolve(vertex.path, wanted.module) !== parent.resolve(earlier.path, wanted.module) ||
      !areAlike(graph.imported(vertex.path, wanted), parent.imported(earlier.path, wanted)),
  );
}

function areAlike(these: Vertex[], those: Vertex[]): boolean {
  return (
    these.length === those.length &&
    these.every(({ path, definition }, index) => {
      const other = those[index];
      return other?.path === path && qualifiedName(other.definition) === qualifiedName(definition);
    })
  );
}
