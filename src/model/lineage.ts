import type { SeenHead } from "./card.js";
import type { Move } from "./facts.js";

/** The unlanded commits of every open card, each with its parents. */
type Graph = ReadonlyMap<string, string[]>;

export interface Branch {
  subject: string;
  head: string;
  /** Its heads on record, which may not include `head` yet. */
  seen: SeenHead[];
  moves?: Move[];
}

export function commitsUnder(graph: Graph, head: string): Set<string> {
  const commits = new Set(graph.has(head) ? [head] : []);
  for (const commit of commits) {
    for (const parent of graph.get(commit) ?? []) if (graph.has(parent)) commits.add(parent);
  }
  return commits;
}

/**
 * For each branch, the others whose commits it holds. `branches` are oldest first.
 *
 * A commit does not say whose it is. Where no branch's moves tell, it belongs to the branch with the nearest head,
 * present or earlier, that another branch was built on; failing that, to the oldest branch that holds it.
 */
export function parentsBySubject(graph: Graph, branches: Branch[]): Map<string, string[]> {
  const holdings = branches.map(({ subject, head }) => ({ subject, commits: commitsUnder(graph, head) }));
  // Of two that have had one head, it is the branch's that was opened at it and is still there, or else that had it first.
  const heads = branches
    .flatMap(({ subject, head, seen }) => {
      if (seen.every(({ commit }) => commit === head)) return { subject, head, since: 0 };
      const earlier = seen.map(({ commit, at }) => ({ subject, head: commit, since: at }));
      return [...earlier, { subject, head, since: Number.MAX_SAFE_INTEGER }];
    })
    .sort((a, b) => a.since - b.since);
  const builtOn = heads
    .filter(({ subject, head }) => holdings.some((other) => other.subject !== subject && other.commits.has(head)))
    .map(({ subject, head }) => ({ subject, commits: commitsUnder(graph, head) }))
    .sort((a, b) => a.commits.size - b.commits.size);

  const owners = ownersByMoves(graph, branches);
  for (const { subject, commits } of [...builtOn, ...holdings]) {
    for (const commit of commits) if (!owners.has(commit)) owners.set(commit, subject);
  }
  return new Map(
    holdings.map(({ subject, commits }) => {
      const others = new Set([...commits].map((commit) => owners.get(commit) ?? subject));
      return [subject, [...others].filter((other) => other !== subject)];
    }),
  );
}

/** The nearest move decides. A commit that every branch only took over is nobody's, and holds none of them back. */
function ownersByMoves(graph: Graph, branches: Branch[]): Map<string, string | null> {
  const claims = branches.flatMap(({ subject, head, moves = [] }) => {
    const held = commitsUnder(graph, head);
    return moves.map(({ commit, isOwn }) => ({ subject, isOwn, held, commits: commitsUnder(graph, commit) }));
  });
  claims.sort((a, b) => a.commits.size - b.commits.size || Number(b.isOwn) - Number(a.isOwn));
  const owners = new Map<string, string | null>();
  for (const { subject, isOwn, held, commits } of claims) {
    for (const commit of commits)
      if (held.has(commit) && !owners.has(commit)) owners.set(commit, isOwn ? subject : null);
  }
  return owners;
}

/**
 * `subjects` in their order, except that parents come first. Cards that hold each other's commits form one group,
 * which lands whole or not at all; any other card is a group by itself.
 */
export function landingGroups(subjects: string[], parents: ReadonlyMap<string, string[]>): string[][] {
  const lines = new Map(subjects.map((subject) => [subject, lineOf(subject, parents)]));
  const depth = (subject: string) => lines.get(subject)?.size ?? 0;
  const unplaced = new Set(subjects);
  const groups: string[][] = [];
  for (const line of lines.values()) {
    for (const member of [...line].sort((a, b) => depth(a) - depth(b))) {
      if (!unplaced.has(member)) continue;
      const group = [...(lines.get(member) ?? [])].filter((other) => lines.get(other)?.has(member));
      for (const placed of group) unplaced.delete(placed);
      groups.push(group);
    }
  }
  return groups;
}

/** A card with all its ancestors. */
function lineOf(subject: string, parents: ReadonlyMap<string, string[]>): Set<string> {
  const line = new Set([subject]);
  for (const member of line) for (const parent of parents.get(member) ?? []) line.add(parent);
  return line;
}
