import type { Difference } from "./difference.js";
import type { Graph, Vertex } from "./graph.js";
import { type Marks, marksOf } from "./marks.js";
import { IN_SHAPE, UNREACHED, Users } from "./users.js";

/** Up to this many lines, it costs little to check everything that both sides reach. */
const FEW_LINES = 400;

export interface Selected extends Vertex {
  isEdited: boolean;
}

/**
 * The definitions of the merged tree that can have an error which neither parent has. One that a side's changes do
 * not reach compiles as it does in the other parent, so only those that both sides reach are in question.
 */
export function select(graph: Graph, differences: [Difference, Difference], editedByBoth: Set<string>): Selected[] {
  const users = new Users(graph);
  const [one, other] = [marksOf(users, differences[0]), marksOf(users, differences[1])];
  const isEdited = (number: number) => one.edited.has(number) || other.edited.has(number);
  const isReached = (number: number) => one.reach[number] !== UNREACHED && other.reach[number] !== UNREACHED;

  const lines = users.vertices.reduce((sum, vertex, number) => sum + (isReached(number) ? linesOf(vertex) : 0), 0);
  const meetings = meetingsOf(users, one, other);
  const isAtRisk = (number: number) => lines <= FEW_LINES || isEdited(number) || meetings.has(number);
  return users.vertices.flatMap((vertex, number) => {
    // Within one file the order of definitions matters too, and the graph knows nothing of order.
    const isSelected = (isReached(number) && isAtRisk(number)) || (isEdited(number) && editedByBoth.has(vertex.path));
    return isSelected ? { ...vertex, isEdited: isEdited(number) } : [];
  });
}

/** Code that neither side edited breaks only where a change of one side meets a change of the other. */
function meetingsOf(users: Users, one: Marks, other: Marks): Set<number> {
  const [ones, others] = [comparedMembers(users, one), comparedMembers(users, other)];
  function holding(types: number[]): (number: number) => boolean {
    const holders = [...new Set(types)].map((type) => users.holdersOf(type));
    return (number) => holders.some((holder) => holder[number] !== UNREACHED);
  }
  const meetings = new Set([
    ...[...one.direct].filter((number) => other.direct.has(number)),
    // A class answers for every member of what it extends.
    ...[...one.direct, ...other.direct].filter((number) => isHeirOfChange(users, number, [one, other])),
    ...[...one.direct].filter(holding([...others.values()].flat())),
    ...[...other.direct].filter(holding([...ones.values()].flat())),
  ]);
  // With no mention of a member, it can still pass one type as another, and both sides changed that member's name.
  for (const [name, types] of ones) {
    const otherTypes = others.get(name);
    if (!otherTypes) continue;
    const [holdsOne, holdsOther] = [holding(types), holding(otherTypes)];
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
export function linesOf({ definition, members }: Vertex): number {
  return members.length > 0 ? 1 : definition.endLine - definition.line + 1;
}
