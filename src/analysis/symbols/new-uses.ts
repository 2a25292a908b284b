import { keyOf, type Located, type SymbolChange } from "./compare.js";
import type { Graph, Vertex } from "./graph.js";
import { type Definition, EVERYTHING, isLink, OWNER } from "./outline.js";

/** How many types deep a use is followed. */
const MOST_STEPS = 3;

export interface NewUse {
  user: Located;
  used: Vertex;
  /** The word in the user's code that leads there. */
  word: string;
  /** The user does not name it, and gets its type through a package, where a compiler cannot follow. */
  isHidden: boolean;
}

/** What a side's code uses that the same code did not use before. `graph` is that side's own tree. */
export function newUses(graph: Graph, changes: SymbolChange[]): NewUse[] {
  return changes.flatMap(({ kind, key, before, after }) => {
    if (!after || kind === "moved" || kind === "text" || isLink(after.definition)) return [];
    if (after.definition.kind === "file") return [];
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
  const [names, members] = [mentions([user.definition], "names"), mentions([user.definition], "members")];
  const [oldNames, oldMembers] = [mentions(earlier, "names"), mentions(earlier, "members")];
  const uses: NewUse[] = [];
  const seen = new Set<Vertex>([user]);

  /** `word` is set while the way here is new. */
  function visit(vertex: Vertex, steps: number, word: string | undefined, how: "named" | "typed" | "hidden"): void {
    if (seen.has(vertex) || steps > MOST_STEPS) return;
    seen.add(vertex);
    const { definition } = vertex;
    const next = graph.uses(vertex, "shape");
    if (isLink(definition)) {
      const isNamespace = definition.source?.name === EVERYTHING;
      for (const linked of next) {
        const name = linked.definition.exportedAs ?? "";
        if (!isNamespace) visit(linked, steps, word, how);
        else if (members.has(name)) visit(linked, steps, oldMembers.has(name) ? undefined : name, how);
      }
      return;
    }
    const isOpaque = definition.kind !== "class" && next.some((used) => graph.isExternal(used));
    const isHidden = how === "hidden" || (how === "typed" && isOpaque && definition.kind === "value");
    if (word !== undefined && (how === "named" || isHidden)) uses.push({ user, used: vertex, word, isHidden });
    for (const member of vertex.members) {
      const { name } = member.definition;
      const isNew = !oldMembers.has(name) || (name === "constructor" && word !== undefined);
      if (name === "constructor" && how !== "named") continue;
      if (members.has(name)) visit(member, steps, isNew ? name : undefined, "named");
      else if (how === "hidden") visit(member, MOST_STEPS, word, "hidden");
    }
    const hides = isOpaque && definition.kind !== "function";
    for (const used of next) visit(used, steps + 1, word, hides ? "hidden" : "typed");
  }

  const newFirst = [...names].toSorted((a, b) => Number(oldNames.has(a)) - Number(oldNames.has(b)));
  for (const name of newFirst) {
    if (name === OWNER && user.owner) visit(user.owner, 0, undefined, "typed");
    for (const named of graph.named(user.path, name)) {
      // Through a longer way it may already have been passed as a mere type.
      for (const vertex of [named, ...graph.links(named)]) if (vertex !== user) seen.delete(vertex);
      visit(named, 0, oldNames.has(name) ? undefined : name, "named");
    }
  }
  return uses.filter(({ used }) => used.path !== user.path || keyOf(used.definition) !== keyOf(user.definition));
}

function mentions(definitions: Definition[], what: "names" | "members"): Set<string> {
  return new Set(definitions.flatMap(({ shape, body }) => [...shape[what], ...body[what]]));
}
