import type { Located, SymbolChange } from "./compare.js";
import type { Graph, Vertex } from "./graph.js";
import { type Definition, EVERYTHING, isLink, OWNER } from "./outline.js";

/** How many types deep a use is followed. */
const MOST_STEPS = 3;

/**
 * `named`: the code spells its name. `typed`: it is the type of something on the way. `hidden`: it gives something
 * its type by way of a package, as a schema does, where a compiler without that package cannot follow.
 */
type UseKind = "named" | "typed" | "hidden";

export interface NewUse {
  user: Located;
  used: Vertex;
  /** The word in the user's code that leads there. */
  word: string;
  isHidden: boolean;
}

/** What a side's code uses that the same code did not use before. `graph` is that side's own tree. */
export function newUses(graph: Graph, changes: SymbolChange[]): NewUse[] {
  return changes.flatMap(({ kind, key, before, after }) => {
    if (!after || kind === "moved" || kind === "text") return [];
    if (isLink(after.definition) || after.definition.kind === "file") return [];
    const earlier = before ? [before.definition] : replacedStatements(changes, after);
    return graph.find(after.path, key).flatMap((user) => newUsesOf(graph, user, earlier));
  });
}

/** Code with no name cannot be matched with its earlier self, so it is set against all such code that went. */
function replacedStatements(changes: SymbolChange[], { path, definition }: Located): Definition[] {
  if (definition.name !== "") return [];
  return changes.flatMap(({ kind, before }) =>
    kind === "removed" && before?.path === path && before.definition.name === "" ? before.definition : [],
  );
}

function newUsesOf(graph: Graph, user: Vertex, earlier: Definition[]): NewUse[] {
  const [names, members] = [mentions([user.definition], "names"), mentions([user.definition], "accessed")];
  const [oldNames, oldMembers] = [mentions(earlier, "names"), mentions(earlier, "accessed")];
  const uses: NewUse[] = [];
  const seen = { named: new Set([user]), typed: new Set<Vertex>(), hidden: new Set([user]) };
  const ifNew = (member: string) => (oldMembers.has(member) ? undefined : member);

  /** `word` is set while the way here is new. */
  function visit(vertex: Vertex, how: UseKind, steps: number, word?: string): void {
    if (seen[how].has(vertex) || steps > MOST_STEPS) return;
    seen[how].add(vertex);
    const { kind, source } = vertex.definition;
    const next = graph.uses(vertex, "shape");
    if (isLink(vertex.definition)) {
      for (const linked of next) {
        const name = linked.definition.exportedAs ?? "";
        if (source?.name !== EVERYTHING) visit(linked, how, steps, word);
        else if (members.has(name)) visit(linked, how, steps, ifNew(name));
      }
      return;
    }
    if (how === "hidden" && kind === "class") return;
    if (word !== undefined && how !== "typed") uses.push({ user, used: vertex, word, isHidden: how === "hidden" });

    for (const member of vertex.members) {
      const { name } = member.definition;
      if (how === "hidden") visit(member, how, MOST_STEPS, word);
      else if (name === "constructor") visit(member, members.has(name) ? how : "typed", MOST_STEPS, word);
      else if (members.has(name)) visit(member, "named", steps, ifNew(name));
    }
    const isWrapped = next.some((used) => graph.isExternal(used)) && vertex.members.length === 0 && !vertex.owner;
    const hides = isWrapped && (kind === "type" || (kind === "value" && how !== "typed"));
    if (hides || how !== "hidden") for (const used of next) visit(used, hides ? "hidden" : "typed", steps + 1, word);
  }

  if (names.has(OWNER) && user.owner) visit(user.owner, "typed", 0);
  for (const name of names) {
    for (const named of graph.named(user.path, name)) visit(named, "named", 0, oldNames.has(name) ? undefined : name);
  }
  return uses;
}

function mentions(definitions: Definition[], what: "names" | "accessed"): Set<string> {
  return new Set(definitions.flatMap(({ shape, body }) => [...shape[what], ...body[what]]));
}
