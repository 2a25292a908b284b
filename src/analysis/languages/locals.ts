import type { Flaw } from "./items.js";
import type { Route } from "./routes.js";
import type { Syntax } from "./syntax.js";

interface Rules {
  /** It is an error to bind the name again in this scope. */
  isUnique?: boolean;
  /** It is an error never to read it. */
  mustBeUsed?: boolean;
  /** It is no type and no import. */
  isVariable?: boolean;
}

interface Local extends Rules {
  node: Syntax;
  route: Route;
}

/** The names that are bound inside the definition that is being read. They shadow every other. */
export class Locals {
  readonly #scopes: Map<string, Local>[] = [];

  constructor(private readonly report: (kind: Flaw["kind"], name: string, node: Syntax) => void) {}

  get isInside(): boolean {
    return this.#scopes.length > 0;
  }

  within<Result>(read: () => Result): Result {
    this.#scopes.push(new Map());
    const result = read();
    for (const [name, { mustBeUsed, node }] of this.#scopes.pop() ?? []) {
      if (mustBeUsed) this.report("unused", name, node);
    }
    return result;
  }

  bind(name: string, node: Syntax, route: Route, rules: Rules = {}): void {
    const scope = this.#scopes.at(-1);
    if (rules.isUnique && scope?.has(name)) this.report("duplicate", name, node);
    scope?.set(name, { node, route, ...rules });
  }

  isVariable(name: string): boolean {
    return this.#local(name)?.isVariable ?? false;
  }

  isInInnermost(name: string): boolean {
    return this.#scopes.at(-1)?.has(name) ?? false;
  }

  /** Reads a name, which counts as a use of it. */
  find(name: string): Route | undefined {
    const local = this.#local(name);
    if (local) local.mustBeUsed = false;
    return local?.route;
  }

  has(name: string): boolean {
    return this.#local(name) !== undefined;
  }

  /** For a name that was bound before its value was known. */
  assign(name: string, route: Route): void {
    const local = this.#local(name);
    if (local) local.route = route;
  }

  #local(name: string): Local | undefined {
    return this.#scopes.findLast((scope) => scope.has(name))?.get(name);
  }
}
