import { z } from "zod";
import type { SubjectKey } from "./cards.js";
import { type Db, toJson } from "./store.js";

/** What one surface of a pull request shows. With no `digest`, a write began and its result is unknown. */
const surfaceSchema = z.object({
  digest: z.string().optional(),
  id: z.number().optional(),
  /** A digest of whatever an edit cannot change. */
  fixed: z.string().optional(),
  /** A digest of what must be shown without delay. */
  gist: z.string().optional(),
  /** Until when, by our own clock, lesser news may wait. */
  goodUntil: z.number().optional(),
});
const surfacesSchema = z.record(z.string(), surfaceSchema);

export type Surface = z.infer<typeof surfaceSchema>;

export async function postedReport(db: Db, key: SubjectKey): Promise<Record<string, Surface> | undefined> {
  const row = await db.report.findUnique({ where: { repositoryId_subject: key } });
  return row ? surfacesSchema.parse(row.posted) : undefined;
}

export async function savePostedReport(db: Db, key: SubjectKey, report: Record<string, Surface>): Promise<void> {
  const posted = toJson(report);
  await db.report.upsert({
    where: { repositoryId_subject: key },
    create: { ...key, posted },
    update: { posted },
    select: { subject: true },
  });
}
