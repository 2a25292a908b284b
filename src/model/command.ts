import { z } from "zod";
import { actorSchema } from "./actor.js";
import { markdownLines } from "./markdown-lines.js";

const instructionSchema = z.discriminatedUnion("verb", [
  z.object({ verb: z.enum(["land", "cancel", "retry", "update", "resume", "help"]) }),
  z.object({ verb: z.literal("pause"), reason: z.string() }),
  z.object({ verb: z.literal("accept"), finding: z.string(), reason: z.string() }),
  z.object({ verb: z.literal("unreadable"), text: z.string() }),
]);

/** When something was said, by the host's clock. Comments have a `sequence`, which orders them within one second. */
export const momentSchema = z.object({ at: z.number(), sequence: z.number().optional() });

/** Something that a person or an agent asked of the Guard. */
export const commandSchema = momentSchema.extend({
  /** The same for a repeated delivery, so that each is stored once. */
  key: z.string(),
  instruction: instructionSchema,
  /** A request from a `terminal` stands only while its `land` is waiting, and only for the head that it named. */
  via: z.enum(["label", "comment", "button", "page", "terminal"]),
  actor: actorSchema,
  /** What the signed event showed. A comment shows neither, and a button no target. */
  head: z.string().optional(),
  target: z.string().optional(),
  /** From a terminal: the shell command that has to pass on the merged tree. */
  test: z.string().optional(),
});

/** A standing request to land. */
export const requestSchema = momentSchema.extend({
  /** Under `auto_land`, opening the pull request was the request. */
  via: z.enum([...commandSchema.shape.via.options, "auto"]),
  actor: actorSchema,
  /** The newest head that it is known to cover. */
  head: z.string(),
  target: z.string(),
  test: commandSchema.shape.test,
});

export type Instruction = z.infer<typeof instructionSchema>;
export type Moment = z.infer<typeof momentSchema>;
export type Command = z.infer<typeof commandSchema>;
export type Request = z.infer<typeof requestSchema>;

const MOST_INSTRUCTIONS = 20;
const TEXT_LIMIT = 2000;

export function precedes(a: Moment, b: Moment): boolean {
  if (a.at !== b.at) return a.at < b.at;
  return a.sequence !== undefined && b.sequence !== undefined && a.sequence < b.sequence;
}

/** Within one second only comments have an order. Where that leaves a doubt, a cancel comes after a request. */
export function inOrderGiven<T extends Moment & Pick<Command, "instruction">>(commands: T[]): T[] {
  const rank = ({ sequence, instruction }: T): number =>
    sequence ?? (instruction.verb === "cancel" ? Number.MAX_SAFE_INTEGER : 0);
  return commands.toSorted((a, b) => a.at - b.at || rank(a) - rank(b));
}

/** The lines of a comment that start with `/guard`. Quoted, hidden and code lines only mention a command. */
export function instructionsIn(comment: string): Instruction[] {
  const instructions: Instruction[] = [];
  for (const { text: line, fence } of markdownLines(comment)) {
    const text = line.trim();
    if (fence || !/^\/guard(\s|$)/i.test(text)) continue;
    // This deep an indent shows as code, so it may be an example or a slip.
    const isIndented = /^( {4}| {0,3}\t)/.test(line);
    instructions.push(
      isIndented ? { verb: "unreadable", text: line.slice(0, TEXT_LIMIT) } : instructionOf(text.slice(0, TEXT_LIMIT)),
    );
  }
  return instructions.slice(0, MOST_INSTRUCTIONS);
}

function instructionOf(text: string): Instruction {
  const [, word = "help", ...rest] = text.split(/\s+/);
  const verb = word.toLowerCase().replace(/[.!,:]+$/, "");
  // "/guard land once the docs are in" is not a request to land now.
  if ((verb === "land" || verb === "update" || verb === "resume") && rest.length === 0) return { verb };
  if (verb === "pause") return { verb, reason: rest.join(" ") };
  if (verb === "cancel" || verb === "retry" || verb === "help") return { verb };
  const [id = "", ...reason] = rest;
  const finding = id.toLowerCase().replace(/[`[\]:,]/g, "");
  if (verb === "accept" && reason.length > 0) return { verb, finding, reason: reason.join(" ") };
  return { verb: "unreadable", text };
}
