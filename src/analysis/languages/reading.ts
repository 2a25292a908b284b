import { digest, plainFacet } from "../symbols/facet.js";
import { type Call, emptySource, type Item, KINDS, type Role, type Source, type Traits, type Use } from "./items.js";
import { Locals } from "./locals.js";
import { BASIC, CALL, isOpaque, OPAQUE, onward, type Route, UNKNOWN } from "./routes.js";
import type { Parsed, Syntax } from "./syntax.js";

/** By node type. A handler returns the route to its node's value, if it has one. Any other node's children are read. */
export type Handlers = Record<string, (node: Syntax, reading: Reading) => unknown>;

export interface Extent {
  node: Syntax;
  /** An earlier node that belongs to it, such as an attribute. */
  from?: Syntax;
  /** The part that its users do not see. */
  body?: Syntax;
}

type TokenRange = [first: number, end: number];

/** One pass over a file's syntax, which collects its items and what each of them uses. */
export class Reading {
  readonly source: Source;
  readonly locals = new Locals((kind, name, node) => this.item?.flaws.push({ kind, name, line: this.lineOf(node) }));
  /** The innermost item that is being read. */
  item?: Item;
  #inner: TokenRange[] = [];
  #returned: Route[] = [];
  #caveats: Pick<Use, "isGuarded" | "isUnsure"> = {};
  readonly #lineStarts = [0];

  constructor(
    readonly parsed: Parsed,
    private readonly handlers: Handlers,
  ) {
    const { text, hasErrors } = parsed;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
    this.source = emptySource(hasErrors);
  }

  /** The item that a definition here would be a member of. */
  get container(): Item | undefined {
    return this.item?.form === "code" ? this.item.parent : this.item;
  }

  visit(node: Syntax | undefined): Route {
    if (!node) return OPAQUE;
    const handler = this.handlers[node.type];
    const result = handler ? handler(node, this) : this.visitAll(node.children);
    return Array.isArray(result) ? result : OPAQUE;
  }

  visitAll(nodes: Syntax[] = []): void {
    for (const node of nodes) this.visit(node);
  }

  /** Reads a node's children with local names of their own. */
  block(node: Syntax): void {
    this.locals.within(() => this.visitAll(node.children));
  }

  /** `fill` reads what lies inside it. */
  define({ node, from = node, body }: Extent, traits: Traits, fill?: (item: Item) => void): Item {
    const item = this.#placed(from, node, traits, this.container);
    item.bodyStart = body?.start ?? node.end;
    const [outer, siblings] = [this.item, this.#inner];
    [this.item, this.#inner] = [item, []];
    fill?.(item);
    const hidden: TokenRange[] = body ? [[body.firstToken, body.endToken]] : [];
    item.shape = plainFacet(this.#code([from.firstToken, node.endToken], body ? hidden : this.#inner));
    item.body = plainFacet(hidden.map((range) => this.#code(range, this.#inner)).join());
    if (item.kind === "import" || item.kind === "export") item.shape = plainFacet(`${item.route} ${item.visibility}`);
    if (!item.isImplicit) siblings.push([from.firstToken, node.endToken]);
    [this.item, this.#inner] = [outer, siblings];
    return item;
  }

  /** Gives `parent`, or else the file, a name that is defined in passing. */
  imply(node: Syntax, traits: Traits, parent?: Item): Item {
    return this.#placed(node, node, { ...traits, isImplicit: true }, parent);
  }

  /** Defines a name that stands for something else, and notes that it uses that. */
  link(node: Syntax, traits: Traits & { route: Route }): Item {
    return this.define({ node }, traits, () => this.use(traits.route, node, { role: "any" }));
  }

  bind(node: Syntax | undefined, route: Route = OPAQUE, rules?: Parameters<Locals["bind"]>[3]): void {
    if (!node) return;
    this.locals.bind(node.text, node, route, rules);
    this.item?.locals.push(node.text);
  }

  use(route: Route, node: Syntax, details: Partial<Use> = {}): Route {
    if (route === OPAQUE || (route[0] === BASIC && !details.given)) return route;
    this.item?.uses.push({ route, line: this.lineOf(node), role: "value", ...this.#caveats, ...details });
    return route;
  }

  name(node: Syntax, role: Role = "value"): Route {
    return this.locals.find(node.text) ?? this.use([node.text], node, { role });
  }

  /** Even on an unknown value the name is kept, since it may serve a guess. */
  member(of: Route, node: Syntax | undefined, role: Role = "value"): Route {
    if (!node) return OPAQUE;
    const route = onward(of, node.text);
    return this.use(isOpaque(route) ? [UNKNOWN, node.text] : route, node, { role });
  }

  /** Adds details to the last recorded use, if `route` is its route. Otherwise it records a new use. */
  refine(route: Route, node: Syntax, details: Partial<Use>): Route {
    const last = this.item?.uses.at(-1);
    if (last?.route !== route || last.call) return this.use(route, node, details);
    Object.assign(last, details);
    return route;
  }

  call(callee: Route, node: Syntax, call: Call): Route {
    return onward(this.refine(callee, node, { role: "called", call }), CALL);
  }

  /** Notes each of these that repeats an earlier one, as two cases of a switch must not. */
  expectDistinct(nodes: Syntax[]): void {
    const seen = new Set<string>();
    for (const node of nodes) {
      if (seen.has(node.text)) this.item?.flaws.push({ kind: "duplicate", name: node.text, line: this.lineOf(node) });
      seen.add(node.text);
    }
  }

  /** Reads a function's body, and gives the route that all its `return` statements agree on. */
  resultOf(read: () => void): Route {
    const outer = this.#returned;
    this.#returned = [];
    read();
    const [first = OPAQUE, ...rest] = this.#returned;
    this.#returned = outer;
    return rest.every((other) => other.join() === first.join()) ? first : OPAQUE;
  }

  returns(route: Route): void {
    this.#returned.push(route);
  }

  /** Notes that a value must fit a type, where both are known. */
  expectFit(type: Route | undefined, given: Route, node: Syntax): void {
    if (type && !isOpaque(type) && !isOpaque(given)) this.use(type, node, { given });
  }

  guarded<Result>(isGuarded: boolean, read: () => Result): Result {
    return isGuarded ? this.#with({ isGuarded }, read) : read();
  }

  unsure<Result>(isUnsure: boolean, read: () => Result): Result {
    return isUnsure ? this.#with({ isUnsure }, read) : read();
  }

  /** Leaves a node out of every hash, as a comment is. */
  ignore({ firstToken, endToken }: Syntax): void {
    this.parsed.tokens.fill("", firstToken, endToken);
  }

  lineOf({ start }: { start: number }): number {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= start) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  #with<Result>(caveats: Partial<Use>, read: () => Result): Result {
    const before = this.#caveats;
    this.#caveats = { ...before, ...caveats };
    const result = read();
    this.#caveats = before;
    return result;
  }

  #placed({ start }: Syntax, { end }: Syntax, traits: Traits, parent: Item | undefined): Item {
    const item: Item = {
      kind: KINDS[traits.form],
      line: this.lineOf({ start }),
      endLine: this.lineOf({ start: Math.max(start, end - 1) }),
      start,
      end,
      bodyStart: end,
      shape: plainFacet(""),
      body: plainFacet(""),
      text: digest(this.parsed.text.slice(start, end)),
      parent,
      members: [],
      linesAbove: 0,
      uses: [],
      locals: [],
      flaws: [],
      ...traits,
      owner: traits.owner ?? (parent?.form === "module" ? undefined : parent?.name || parent?.owner),
      isImplicit: traits.isImplicit || parent?.isImplicit,
    };
    (parent?.members ?? this.source.top).push(item);
    this.source.items.push(item);
    if (!item.isImplicit) this.source.definitions.push(item);
    return item;
  }

  #code([first, end]: TokenRange, without: TokenRange[]): string {
    const parts: string[][] = [];
    let at = first;
    for (const [from, to] of [...without, [end, end] as const]) {
      if (to <= at || from > end) continue;
      parts.push(this.parsed.tokens.slice(at, Math.max(at, from)));
      at = to;
    }
    return parts.flat().filter(Boolean).join("\0");
  }
}
