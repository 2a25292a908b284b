import type { Actor } from "./actor.js";
import type { HostTime } from "./facts.js";
import { markdownLines } from "./markdown-lines.js";

export type Instruction =
  | { verb: "land" | "cancel" | "retry" | "update" | "resume" | "help" }
  | { verb: "pause"; reason: string }
  | { verb: "accept"; finding: string; reason: string }
  | { verb: "unreadable"; text: string };

/** When something was said. Comments have a `sequence`, which orders them within one second. */
export interface Moment {
  at: HostTime;
  sequence?: number;
}

/** Something that a person or an agent asked of the Guard. */
export interface Command extends Moment {
  /** The same for a repeated delivery, so that each is stored once. */
  key: string;
  instruction: Instruction;
  /** A request from a `terminal` stands only while its `land` is waiting, and only for the head that it named. */
  via: "label" | "comment" | "button" | "page" | "terminal";
  actor: Actor;
  /** What the signed event showed. A comment shows neither, and a button no target. */
  head?: string;
  target?: string;
}

/** A standing request to land. */
export interface Request extends Moment, Pick<Command, "actor"> {
  /** Under `auto_land`, opening the pull request was the request. */
  via: Command["via"] | "auto";
  /** The newest head that it is known to cover. */
  head: string;
  target: string;
}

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
