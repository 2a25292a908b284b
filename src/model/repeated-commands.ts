// A button that is pressed twice asks once.
import { isDeepStrictEqual } from "node:util";
import type { Card } from "./card.js";
import type { Command } from "./command.js";

/** A retry leaves no mark that would tell a second click from a second wish, so time has to. */
const SAME_PRESS_MS = 5000;

export type Asked = Pick<Command, "instruction" | "head" | "target">;

/** Whether the card already is as the command would leave it. */
export function isFulfilled(card: Card, { instruction, head, target }: Asked): boolean {
  if (instruction.verb === "accept") return card.acceptances.some(({ finding }) => finding === instruction.finding);
  // Asking again lifts a refusal, and so is a change.
  const standing = card.landing ?? (card.refusal ? null : card.request);
  return instruction.verb === "land" && standing !== null && standing.head === head && standing.target === target;
}

/** Whether it only says again what the card's last command said, which is still to be handled or has just been. */
export function repeats(command: Command, last: { command: Command; handled: boolean } | undefined): boolean {
  const essence = ({ instruction, via, actor, head, target }: Command) => [instruction, via, actor.id, head, target];
  if (command.via !== "page" || !last || !isDeepStrictEqual(essence(command), essence(last.command))) return false;
  return !last.handled || command.at - last.command.at < SAME_PRESS_MS;
}
