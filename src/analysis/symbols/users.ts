import { type Graph, PARTS, type Part, type Vertex } from "./graph.js";
import { append, remembered } from "./maps.js";
import type { Outline } from "./outline.js";

export const UNREACHED = 0;
export const IN_BODY = 1;
export const IN_SHAPE = 2;

/** For each vertex by its number, how deep a change gets into it. */
export type Reach = Uint8Array;

/** A graph turned round: who uses each vertex. Vertices are numbered, since one merge walks it hundreds of times. */
export class Users {
  readonly vertices: Vertex[];
  readonly inShape: number[][];
  readonly inBody: number[][];
  readonly #numbers: Map<Vertex, number>;
  readonly #owners: number[];
  readonly #mentions = { shape: new Map<string, number[]>(), body: new Map<string, number[]>() };
  readonly #holders = new Map<number, Reach>();
  readonly #reaches = new Map<number, Reach>();

  constructor(readonly graph: Graph) {
    this.vertices = [...graph.outlines.keys()].flatMap((path) => graph.verticesOf(path));
    this.#numbers = new Map(this.vertices.map((vertex, number) => [vertex, number]));
    this.#owners = this.vertices.map(({ owner }) => (owner ? this.numberOf(owner) : -1));
    this.inShape = this.vertices.map(() => []);
    this.inBody = this.vertices.map(() => []);
    for (const [number, vertex] of this.vertices.entries()) {
      for (const used of graph.uses(vertex, "shape")) this.inShape[this.numberOf(used)]?.push(number);
      for (const used of graph.uses(vertex, "body")) this.inBody[this.numberOf(used)]?.push(number);
    }
  }

  numberOf(vertex: Vertex): number {
    return this.#numbers.get(vertex) ?? -1;
  }

  mentioning(member: string, part: Part): number[] {
    return remembered(this.#mentions[part], member, () => {
      const numbers: number[] = [];
      let first = 0;
      for (const outline of this.graph.outlines.values()) {
        for (const index of mentionsIn(outline)[part].get(member) ?? []) numbers.push(first + index);
        first += outline.definitions.length;
      }
      return numbers;
    });
  }

  /** Whatever can get hold of a value of this type: by its name, or by naming each member on the way to it. */
  holdersOf(type: number): Reach {
    return remembered(this.#holders, type, () =>
      this.#spread([type], (member, enter) => {
        const name = this.vertices[member]?.definition.name ?? "";
        const owner = this.#owners[member] ?? -1;
        const within = remembered(this.#reaches, owner, () => this.reachOf([owner]));
        for (const user of this.mentioning(name, "shape")) if (within[user] !== UNREACHED) enter(user, within[user]);
        for (const user of this.mentioning(name, "body")) if (within[user] !== UNREACHED) enter(user, IN_BODY);
      }),
    );
  }

  /** Whatever has one of these anywhere in its types, however deep. In an application that is nearly everything. */
  reachOf(starts: Iterable<number>): Reach {
    return this.#spread(starts, (member, enter) => enter(this.#owners[member] ?? -1));
  }

  #spread(starts: Iterable<number>, leaveMember: (member: number, enter: Enter) => void): Reach {
    const reach = new Uint8Array(this.vertices.length);
    const pending: number[] = [];
    function enter(number: number, depth = IN_SHAPE): void {
      if ((reach[number] ?? IN_SHAPE) >= depth) return;
      reach[number] = depth;
      if (depth === IN_SHAPE) pending.push(number);
    }
    for (const start of starts) enter(start);
    for (const number of pending) {
      if (this.#owners[number] !== -1) leaveMember(number, enter);
      for (const user of this.inShape[number] ?? []) enter(user);
      for (const user of this.inBody[number] ?? []) enter(user, IN_BODY);
    }
    return reach;
  }
}

type Enter = (number: number, depth?: number) => void;

type Mentions = Record<Part, Map<string, number[]>>;

const mentionsByOutline = new WeakMap<Outline, Mentions>();

function mentionsIn(outline: Outline): Mentions {
  return remembered(mentionsByOutline, outline, () => {
    const mentions: Mentions = { shape: new Map(), body: new Map() };
    for (const [index, definition] of outline.definitions.entries()) {
      for (const part of PARTS) for (const member of definition[part].members) append(mentions[part], member, index);
    }
    return mentions;
  });
}
