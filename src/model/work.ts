import { z } from "zod";
import { declarationSchema } from "./declarations/declaration.js";
import { symbolAtSchema } from "./declarations/references.js";

const names = z.array(z.string());

/** What a head's diff really touches, less lock files and generated files. */
const footprintSchema = z.object({
  head: z.string(),
  base: z.string(),
  files: names,
  /** Marks of the text around its edits, for each file that it edits only in places. */
  regions: z.record(z.string(), names).optional(),
  /** Its oldest commits that have not landed. Two heads that share any unlanded commit share one of these. */
  roots: names.optional(),
  /** Null until the files have been parsed. */
  symbols: z.array(symbolAtSchema).nullable(),
  /** Those of `files` whose definitions cannot be read, so that any change may be to any name in them. */
  unread: names.optional(),
  /** The `ignore` setting under which it was taken. */
  ignore: names.optional(),
});

/** A card, or a declaration that has no card yet, as far as others need to know it. */
export const workSchema = z.object({
  /** The card's id, or the declaration's. */
  id: z.string(),
  /** Null while there is no card. */
  subject: z.string().nullable(),
  branch: z.string(),
  pull: z.int().nullable(),
  target: z.string(),
  /** Who works on it, as far as is known. */
  agent: z.string().nullable(),
  /** By our own clock. */
  since: z.number(),
  /** Whether it is asked to land, with nothing of its own in the way. */
  isReady: z.boolean(),
  /** From a fork, and not asked to land. Anyone can open such a card, so it may warn others and hold none back. */
  isStranger: z.boolean(),
  declaration: declarationSchema,
  footprint: footprintSchema.nullable(),
  /** The paths in which it conflicts with the target, whatever other cards do. */
  conflicted: names,
});

/** How another piece of work bears on this one. */
export const overlapSchema = z.object({
  id: z.string(),
  branch: z.string(),
  pull: z.int().nullable(),
  agent: z.string().nullable().describe("In that agent's own words"),
  intent: z.string().nullable().describe("In that agent's own words"),
  files: names.describe("Files that both declare or touch"),
  symbols: names.describe("Definitions that both declare or touch"),
  willConflict: names.describe("Files in which a trial merge of the two heads conflicts"),
  theyRelyOn: names.describe("Their dependencies that this work changes, or means to"),
  youRelyOn: names.describe("This work's dependencies that they change, or mean to"),
});

export const storedOverlapSchema = overlapSchema.extend({
  ...workSchema.pick({ subject: true, isReady: true, since: true }).shape,
  /** Those of `theyRelyOn` that this work's commits have changed, unless they are to land after it anyway. */
  reserved: names,
  /** They came first, and could land first: were this work to wait for one that waits for it, neither would land. */
  hasRightOfWay: z.boolean(),
});

export type Footprint = z.infer<typeof footprintSchema>;
export type Work = z.infer<typeof workSchema>;
export type OverlapView = z.infer<typeof overlapSchema>;
export type Overlap = z.infer<typeof storedOverlapSchema>;

/** Only these earn the label and the comment. Two edits to one file that merge cleanly are everyday work. */
export function isCollision({ symbols, willConflict }: OverlapView): boolean {
  return symbols.length + willConflict.length > 0;
}

/** On a verdict and on the board. `status` has more. */
export const MOST_SHOWN_OVERLAPS = 10;

/** That of two who only share a file. */
export const LOWEST_RANK = -1;

/** Higher is more pressing. */
export function rankOf(overlap: Overlap): number {
  const { reserved, willConflict, symbols, theyRelyOn, youRelyOn } = overlap;
  return [[], theyRelyOn, youRelyOn, symbols, willConflict, reserved].findLastIndex((list) => list.length > 0);
}

export function declaredWorkId(repositoryId: string, branch: string): string {
  return `${repositoryId}:${branch}`;
}
