import { z } from "zod";
import { updateBarSchema } from "./branch-update.js";

/** Enough to point a reader at another card. */
export const cardNameSchema = z.object({
  /** The host's own name for what backs the card. The core stores it and hands it back, and never reads it. */
  subject: z.string(),
  pull: z.int().nullable(),
  branch: z.string(),
});

/** Why a request ended without a landing, when its maker did not end it. */
const lapseSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("pushed"), by: z.string().nullable() }),
  z.object({ kind: z.literal("retargeted"), to: z.string() }),
  z.object({ kind: z.literal("parent-left"), parent: cardNameSchema }),
  z.object({ kind: z.enum(["reset", "unproven", "abandoned"]) }),
]);

/** The Guard's answer to the last thing that was asked of it. */
export const noticeSchema = z.discriminatedUnion("kind", [
  lapseSchema,
  z.object({ kind: z.enum(["help", "too-late", "paused", "resumed"]) }),
  z.object({
    kind: z.literal("not-updated"),
    why: z.enum([...updateBarSchema.options, "check-only", "stacked", "conflict", "current", "refused"]),
  }),
  z.object({ kind: z.literal("unreadable"), text: z.string() }),
  z.object({ kind: z.literal("not-allowed"), login: z.string(), bot: z.boolean(), verb: z.string() }),
  z.object({ kind: z.enum(["no-such-finding", "cannot-accept"]), finding: z.string() }),
]);

export type CardName = z.infer<typeof cardNameSchema>;
export type Lapse = z.infer<typeof lapseSchema>;
export type Notice = z.infer<typeof noticeSchema>;

export function isLapse(notice: Notice): notice is Lapse {
  return lapseSchema.safeParse(notice).success;
}
