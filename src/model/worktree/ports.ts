import { hash } from "node:crypto";

const PORTS_EACH = 10;
// Above the usual ports of development servers, and below those that the system hands out.
const FIRST_PORT = 20_000;
const BLOCKS = 700;

/** The first port of a free block. The search starts from the folder's path, so that repositories seldom collide. */
export function freePortBlock(folder: string, taken: number[]): number | undefined {
  const start = Number.parseInt(hash("sha256", folder).slice(0, 8), 16);
  const blocks = Array.from({ length: BLOCKS }, (_, step) => FIRST_PORT + ((start + step) % BLOCKS) * PORTS_EACH);
  return blocks.find((port) => !taken.includes(port));
}
