import type { Graph, Vertex } from "./graph.js";
import { type Difference, type Marks, marksOf } from "./marks.js";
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
  const meetings = meetingsOfMembers(users, one, other);
  function isAtRisk(number: number): boolean {
    return lines <= FEW_LINES || one.direct.has(number) || other.direct.has(number) || meetings.has(number);
  }
  return users.vertices.flatMap((vertex, number) => {
    // Within one file the order of definitions matters too, and the graph knows nothing of order.
    const isSelected = (isReached(number) && isAtRisk(number)) || (isEdited(number) && editedByBoth.has(vertex.path));
    return isSelected ? { ...vertex, isEdited: isEdited(number) } : [];
  });
}

/** Code that mentions neither member still breaks if it passes one type as the other, and both changed one name. */
function meetingsOfMembers(users: Users, one: Marks, other: Marks): Set<number> {
  const meetings = new Set<number>();
  for (const [name, types] of one.members) {
    const otherTypes = other.members.get(name);
    if (!otherTypes) continue;
    const [reach, otherReach] = [users.reachOfAll(types), users.reachOfAll(otherTypes)];
    for (const [number, depth] of reach.entries()) {
      if (depth !== UNREACHED && otherReach[number] !== UNREACHED) meetings.add(number);
    }
  }
  return meetings;
}

function linesOf({ definition, members }: Vertex): number {
  return members.length > 0 ? 1 : definition.endLine - definition.line + 1;
}
