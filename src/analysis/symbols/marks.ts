import { type Difference, rebound } from "./difference.js";
import { PARTS, type Part, type Vertex } from "./graph.js";
import { remembered } from "./maps.js";
import { IN_BODY, IN_SHAPE, type Reach, UNREACHED, type Users } from "./users.js";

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
    const holders = users.holdersOf(type);
    for (const part of PARTS) {
      for (const user of users.mentioning(name, part)) {
        if (holders[user] !== UNREACHED) mark(user, holders[user] === IN_SHAPE ? part : "body");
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
  const reach = users.reachOf([...reshaped, ...[...members.values()].flatMap((types) => [...types])]);
  for (const number of direct) reach[number] ||= IN_BODY;
  return { edited, direct, reach, members };
}
