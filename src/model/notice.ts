import type { UpdateBar } from "./branch-update.js";
import type { Instruction } from "./command.js";

/** Why a request ended without a landing, when its maker did not end it. */
export type Lapse =
  | { kind: "pushed"; by: string | null }
  | { kind: "retargeted"; to: string }
  | { kind: "parent-left"; parent: CardName }
  | { kind: "reset" | "unproven" | "abandoned" };

/** The Guard's answer to the last thing that was asked of it. */
export type Notice =
  | Lapse
  | { kind: "help" | "too-late" | "paused" | "resumed" }
  | { kind: "not-updated"; why: UpdateBar | "check-only" | "stacked" | "conflict" | "current" | "refused" }
  | { kind: "unreadable"; text: string }
  | { kind: "not-allowed"; login: string; bot: boolean; verb: Instruction["verb"] }
  | { kind: "no-such-finding" | "cannot-accept"; finding: string };

/** Enough to point a reader at another card. */
export interface CardName {
  subject: string;
  pull: number | null;
  branch: string;
}

const ANSWERS: Exclude<Notice, Lapse>["kind"][] = [
  "help",
  "too-late",
  "paused",
  "resumed",
  "unreadable",
  "not-updated",
  "not-allowed",
  "no-such-finding",
  "cannot-accept",
];

export function isLapse(notice: Notice): notice is Lapse {
  return !ANSWERS.some((kind) => kind === notice.kind);
}
