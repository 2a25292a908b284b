import { z } from "zod";

/** What the audit log keeps to. A card's timeline has all of its events. */
export const AUDITED_KINDS = [
  "landed",
  "requested",
  "cancelled",
  "lapsed",
  "retried",
  "accepted",
  "held",
  "unheld",
  "paused",
  "resumed",
  "settings",
  "flaked",
];

export const eventSchema = z.object({
  id: z.int().describe("Grows with each event"),
  at: z.iso.datetime(),
  actor: z.string().nullable().describe("Null for the Guard itself"),
  kind: z.string(),
  why: z.string(),
  card: z.object({ id: z.string(), pull: z.int().nullable(), branch: z.string() }).nullable(),
  state: z.string().nullable().describe("The card's state afterwards"),
});

export type Event = z.infer<typeof eventSchema>;
