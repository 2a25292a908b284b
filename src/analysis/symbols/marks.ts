import type { Located } from "./compare.js";
import { type Difference, rebound } from "./difference.js";
import { PARTS, type Part, type Vertex } from "./graph.js";
import { remembered } from "./maps.js";
import { IN_BODY, IN_SHAPE, type Reach, UNREACHED, type Users } from "./users.js";

/** The vertices of the merged tree, by number, that can compile otherwise than they do in one parent. */
export interface Marks {
  edited: Set<number>;
  /** Edited, or naming something whose type changed. */
  direct: Set<number>;
  /** Those, and whatever has a changed type or member anywhere in its own types. */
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

  /** No edge leads to what is gone, so its users are found by its name. */
  function markFormerUsers({ path, definition: { name, owner, isGlobal } }: Located): void {
    const paths = [...graph.outlines.keys()].filter((now) => difference.pathInParent(now) === path);
    if (owner !== undefined) {
      for (const type of paths.flatMap((now) => graph.find(now, owner))) markMember(type, name);
      if (!isGlobal) return;
    }
    const list = owner === undefined ? "names" : "members";
    for (const vertex of isGlobal ? vertices : paths.flatMap((now) => graph.verticesOf(now))) {
      const part = PARTS.find((each) => vertex.definition[each][list].includes(name));
      if (part) mark(users.numberOf(vertex), part);
    }
  }

  for (const { kind, key, before, after } of difference.changes) {
    if (kind === "moved") continue;
    for (const vertex of after ? graph.find(after.path, key) : []) {
      edited.add(users.numberOf(vertex));
      mark(users.numberOf(vertex), kind === "added" || kind === "shape" ? "shape" : "body");
    }
    // A global that changed shape may be a global no longer.
    if (before && (kind === "removed" || (kind === "shape" && before.definition.isGlobal))) markFormerUsers(before);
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
