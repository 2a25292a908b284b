import { z } from "zod";
import { momentSchema } from "./command.js";

/** The latest pause or resume of a repository's landings. */
export const pauseSchema = momentSchema.extend({
  isOn: z.boolean(),
  /** Null for the Guard itself. */
  by: z.string().nullable(),
  reason: z.string(),
});

export type Pause = z.infer<typeof pauseSchema>;
