import type { Graph, Vertex } from "./graph.js";
import { append, remembered } from "./maps.js";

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
  readonly #mentions = new Map<string, number[]>();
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
      for (const member of vertex.definition.shape.members) append(this.#mentions, member, number);
      for (const member of vertex.definition.body.members) append(this.#mentions, member, number);
    }
  }

  numberOf(vertex: Vertex): number {
    return this.#numbers.get(vertex) ?? -1;
  }

  mentioning(member: string): number[] {
    return this.#mentions.get(member) ?? [];
  }

  /** Everything that can hold a value of this type. */
  reachOf(type: number): Reach {
    return remembered(this.#reaches, type, () => this.reachOfAll([type]));
  }

  reachOfAll(starts: Iterable<number>): Reach {
    const reach = new Uint8Array(this.vertices.length);
    const pending: number[] = [];
    function enter(number: number): void {
      if (reach[number] === IN_SHAPE) return;
      reach[number] = IN_SHAPE;
      pending.push(number);
    }
    for (const start of starts) enter(start);
    for (const number of pending) {
      const owner = this.#owners[number] ?? -1;
      if (owner >= 0) enter(owner);
      for (const user of this.inShape[number] ?? []) enter(user);
      for (const user of this.inBody[number] ?? []) reach[user] ||= IN_BODY;
    }
    return reach;
  }
}
