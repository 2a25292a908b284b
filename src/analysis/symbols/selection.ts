import type { Difference } from "./difference.js";
import type { Graph, Vertex } from "./graph.js";
import { type Marks, marksOf } from "./marks.js";
import { IN_SHAPE, UNREACHED, Users } from "./users.js";

/** Up to this many lines, it costs little to check everything that both sides reach. */
const FEW_LINES = 400;

/**
 * The definitions of the merged tree that can have an error which neither parent has. One that a side's changes do
 * not reach compiles as it does in the other parent, so only those that both sides reach are in question. With
 * `includesOwn`, so are those that the head's changes alone can break. `head` is missing where it is the merged tree.
 */
export function select(graph: Graph, target: Difference, head: Difference | undefined, includesOwn: boolean): Vertex[] {
  const users = new Users(graph);
  const byHead = marksOf(users, target);
  const isOwn = includesOwn ? brokenByOne(users, byHead) : () => false;
  const isShared = head ? brokenByBoth(users, byHead, marksOf(users, head)) : () => false;
  return users.vertices.filter((_, number) => isOwn(number) || isShared(number));
}

type IsAtRisk = (number: number) => boolean;

function brokenByOne(users: Users, marks: Marks): IsAtRisk {
  const holdsChange = holding(users, [...comparedMembers(users, marks).values()].flat());
  return (number) => marks.direct.has(number) || holdsChange(number) || isHeirOfChange(users, number, [marks]);
}

function brokenByBoth(users: Users, one: Marks, other: Marks): IsAtRisk {
  const isEdited = (number: number) => one.edited.has(number) || other.edited.has(number);
  const isReached = (number: number) => one.reach[number] !== UNREACHED && other.reach[number] !== UNREACHED;
  const lines = users.vertices.reduce((sum, vertex, number) => sum + (isReached(number) ? linesOf(vertex) : 0), 0);
  const meetings = meetingsOf(users, one, other);
  return (number) => isReached(number) && (lines <= FEW_LINES || isEdited(number) || meetings.has(number));
}

function holding(users: Users, types: number[]): IsAtRisk {
  const holders = [...new Set(types)].map((type) => users.holdersOf(type));
  return (number) => holders.some((holder) => holder[number] !== UNREACHED);
}

/** Code that neither side edited breaks only where a change of one side meets a change of the other. */
function meetingsOf(users: Users, one: Marks, other: Marks): Set<number> {
  const [ones, others] = [comparedMembers(users, one), comparedMembers(users, other)];
  const meetings = new Set([
    ...[...one.direct].filter((number) => other.direct.has(number)),
    // A class answers for every member of what it extends.
    ...[...one.direct, ...other.direct].filter((number) => isHeirOfChange(users, number, [one, other])),
    ...[...one.direct].filter(holding(users, [...others.values()].flat())),
    ...[...other.direct].filter(holding(users, [...ones.values()].flat())),
  ]);
  // With no mention of a member, it can still pass one type as another, and both sides changed that member's name.
  for (const [name, types] of ones) {
    const otherTypes = others.get(name);
    if (!otherTypes) continue;
    const [holdsOne, holdsOther] = [holding(users, types), holding(users, otherTypes)];
    for (const number of users.vertices.keys()) if (holdsOne(number) && holdsOther(number)) meetings.add(number);
  }
  return meetings;
}

/**
 * The changed members that matter even to code which does not mention them, since one type is compared with another.
 * Values of a class come from its constructor, so its members count only where some other type asks for them.
 */
function comparedMembers(users: Users, { members }: Marks): Map<string, number[]> {
  function isCompared(name: string, type: number): boolean {
    const owner = users.vertices[type];
    if (owner?.definition.kind !== "class") return true;
    return users
      .mentioning(name, "shape")
      .some((user) => name !== "constructor" && users.vertices[user]?.owner !== owner);
  }
  return new Map([...members].map(([name, types]) => [name, [...types].filter((type) => isCompared(name, type))]));
}

function isHeirOfChange(users: Users, number: number, sides: Marks[]): boolean {
  if (users.vertices[number]?.definition.kind !== "class") return false;
  const holds = ({ members }: Marks) =>
    [...members.values()].some((types) =>
      [...types].some((type) => type !== number && users.holdersOf(type)[number] === IN_SHAPE),
    );
  return sides.every((side) => side.direct.has(number) || holds(side));
}

/** A type's lines are counted with its members. */
function linesOf({ definition, members }: Vertex): number {
  return members.length > 0 ? 1 : definition.endLine - definition.line + 1;
}
