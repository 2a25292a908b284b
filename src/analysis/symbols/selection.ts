import type { Difference } from "./difference.js";
import type { Graph, Vertex } from "./graph.js";
import { type Marks, marksOf } from "./marks.js";
import { UNREACHED, Users } from "./users.js";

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
  function holding(types: Iterable<number>): (number: number) => boolean {
    const holders = [...new Set(types)].map((type) => users.holdersOf(type));
    return (number) => holders.some((holder) => holder[number] !== UNREACHED);
  }
  function meeting(own: Marks, { direct, members }: Marks): number[] {
    const holds = holding([...members.values()].flatMap((types) => [...types]));
    return [...own.direct].filter((number) => direct.has(number) || holds(number));
  }
  const meetings = new Set([...meeting(one, other), ...meeting(other, one)]);
  // With no mention of a member, it can still pass one type as another, and both sides changed that member's name.
  for (const [name, types] of one.members) {
    const otherTypes = other.members.get(name);
    if (!otherTypes) continue;
    const [holdsOne, holdsOther] = [holding(types), holding(otherTypes)];
    for (const number of users.vertices.keys()) if (holdsOne(number) && holdsOther(number)) meetings.add(number);
  }
  return meetings;
}

function linesOf({ definition, members }: Vertex): number {
  return members.length > 0 ? 1 : definition.endLine - definition.line + 1;
}
