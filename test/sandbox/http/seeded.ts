import { createHash } from "node:crypto";

/** Numbers in [0, 1) that the seed alone decides. */
export function seeded(seed: number): () => number {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
