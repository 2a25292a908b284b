import { keyOf, type Located } from "./compare.js";
import { append, grouped, remembered } from "./maps.js";
import { type Definition, EVERYTHING, type Outline, OWNER, type Source } from "./outline.js";

export const PARTS = ["shape", "body"] as const;
export type Part = (typeof PARTS)[number];

/** A definition in one tree. */
export interface Vertex extends Located {
  owner?: Vertex;
  members: Vertex[];
}

/** The file that a module name leads to from `path`, if the tree holds it. */
export type Resolve = (path: string, module: string) => string | undefined;

interface Scope {
  vertices: Vertex[];
  locals: Map<string, Vertex[]>;
  exports: Map<string, Vertex[]>;
  wildcards: Vertex[];
}

/** Which definition uses which in one tree, going by names alone. It errs towards too many uses, and is built on demand. */
export class Graph {
  readonly #scopes = new Map<string, Scope>();
  readonly #keys = new Map<string, Map<string, Vertex[]>>();
  readonly #exports = new Map<string, Map<string, Vertex[]>>();
  readonly #globals = new Map<string, Vertex[]>();
  /** A global type can be reached with no mention of its name, as `Window` is through `window`. */
  readonly #globalMembers = new Map<string, Vertex[]>();
  /** By the file that they extend, or else by the module name that they declare. */
  readonly #extensions = new Map<string, Vertex[]>();
  /** Those that add to a package. Any other package may pass that one's types on. */
  readonly #augmentations: Vertex[] = [];

  constructor(
    readonly outlines: Map<string, Outline>,
    readonly resolve: Resolve,
  ) {
    for (const [path, { isAmbient }] of outlines) {
      for (const vertex of isAmbient ? this.verticesOf(path) : []) {
        const { kind, name, isGlobal, isAugmentation, source } = vertex.definition;
        if (isGlobal) append(vertex.owner ? this.#globalMembers : this.#globals, name, vertex);
        if (kind === "extension" && source) {
          append(this.#extensions, resolve(path, source.module) ?? source.module, vertex);
          if (isAugmentation && resolve(path, source.module) === undefined) this.#augmentations.push(vertex);
        }
      }
    }
  }

  verticesOf(path: string): Vertex[] {
    return this.#scope(path).vertices;
  }

  find(path: string, key: string): Vertex[] {
    const byKey = () => grouped(this.verticesOf(path), ({ definition }) => keyOf(definition));
    return remembered(this.#keys, path, byKey).get(key) ?? [];
  }

  /** What a bare name means in a file. */
  named(path: string, name: string): Vertex[] {
    const locals = this.#scope(path).locals.get(name);
    return locals && !locals[0]?.definition.isGlobal ? locals : (this.#globals.get(name) ?? []);
  }

  uses(vertex: Vertex, part: Part): Vertex[] {
    const { path, definition, owner } = vertex;
    const { names, members, modules } = definition[part];
    const used = part === "shape" ? this.links(vertex) : [];
    if (part === "shape" && this.isExternal(vertex)) used.push(...this.#augmentations);
    for (const name of names) used.push(...(name === OWNER && owner ? [owner] : this.named(path, name)));
    for (const module of modules) used.push(...this.imported(path, { module, name: EVERYTHING }));
    for (const member of members) {
      const globals = this.#globalMembers.get(member);
      if (globals) used.push(...globals);
    }
    // Definitions of one name have to agree with each other, and a member with its type.
    if (part === "body") used.push(...(owner ? [owner] : this.#namesakes(vertex)));
    return used;
  }

  /** What an import or export stands for, and the extensions that add to a definition. */
  links({ path, definition }: Located): Vertex[] {
    const { kind, name, source, exportedAs } = definition;
    if (source) return kind === "extension" || name === EVERYTHING ? [] : this.imported(path, source);
    const extensions = exportedAs === undefined ? undefined : this.#extensions.get(path);
    return extensions?.filter((extension) => extension.definition.shape.names.includes(name)) ?? [];
  }

  imported(from: string, { module, name }: Source): Vertex[] {
    const path = this.resolve(from, module);
    if (path === undefined) return this.#declaring(module);
    if (name === undefined) return [];
    const exports = this.#exportsOf(path);
    if (name === EVERYTHING) return [...exports.values(), this.#extensions.get(path) ?? []].flat();
    return [...(exports.get(name) ?? this.#extensions.get(path) ?? []), ...(exports.get(EVERYTHING) ?? [])];
  }

  /** Whether it is an import from outside the tree, of which nothing is known. */
  isExternal({ path, definition: { kind, source } }: Vertex): boolean {
    return kind !== "extension" && source !== undefined && this.resolve(path, source.module) === undefined;
  }

  wildcardsOf(path: string): Vertex[] {
    return this.#scope(path).wildcards;
  }

  #namesakes({ path, definition: { kind, name, exportedAs } }: Vertex): Vertex[] {
    const { exports, wildcards } = this.#scope(path);
    if (name === EVERYTHING) return wildcards;
    const exported = exportedAs === undefined ? [] : (exports.get(exportedAs) ?? []);
    return name === "" || kind === "export" ? exported : [...exported, ...this.named(path, name)];
  }

  #declaring(module: string): Vertex[] {
    const found: Vertex[] = [];
    for (const [pattern, vertices] of this.#extensions) {
      const [prefix = "", suffix] = pattern.split("*");
      const matches = suffix === undefined ? module === prefix : module.startsWith(prefix) && module.endsWith(suffix);
      if (matches) found.push(...vertices);
    }
    return found;
  }

  #exportsOf(path: string): Map<string, Vertex[]> {
    const own = this.#scope(path);
    if (own.wildcards.length === 0) return own.exports;
    return remembered(this.#exports, path, () => {
      const all = new Map<string, Vertex[]>();
      const files = new Set([path]);
      for (const file of files) {
        const { exports, wildcards } = this.#scope(file);
        for (const [name, vertices] of exports) all.set(name, [...(all.get(name) ?? []), ...vertices]);
        for (const { definition } of wildcards) files.add(this.resolve(file, definition.source?.module ?? "") ?? file);
      }
      return new Map([...all, ...own.exports]);
    });
  }

  #scope(path: string): Scope {
    return remembered(this.#scopes, path, () => scopeOf(path, this.outlines.get(path)?.definitions ?? []));
  }
}

function scopeOf(path: string, definitions: Definition[]): Scope {
  const vertices: Vertex[] = [];
  const tops: Vertex[] = [];
  for (const definition of definitions) {
    const owner = definition.owner === undefined ? undefined : tops.at(-1);
    const vertex: Vertex = { path, definition, owner, members: [] };
    vertices.push(vertex);
    (owner?.members ?? tops).push(vertex);
  }
  const bound = tops.filter(({ definition }) => definition.kind !== "export");
  const exported = tops.filter(({ definition }) => definition.exportedAs !== undefined);
  return {
    vertices,
    locals: grouped(bound, ({ definition }) => definition.name),
    exports: grouped(exported, ({ definition }) => definition.exportedAs ?? ""),
    wildcards: tops.filter(({ definition }) => definition.name === EVERYTHING),
  };
}
