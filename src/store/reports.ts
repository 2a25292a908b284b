import type { SubjectKey } from "./cards.js";
import { type Db, fromJson, toJson } from "./store.js";

export async function postedReport<Posted extends object>(db: Db, key: SubjectKey): Promise<Posted | undefined> {
  const row = await db.report.findUnique({ where: { repositoryId_subject: key } });
  return row ? fromJson<Posted>(row.posted) : undefined;
}

export async function savePostedReport(db: Db, key: SubjectKey, report: object): Promise<void> {
  const posted = toJson(report);
  await db.report.upsert({
    where: { repositoryId_subject: key },
    create: { ...key, posted },
    update: { posted },
    select: { subject: true },
  });
}
