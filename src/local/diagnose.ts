import { existsSync } from "node:fs";
import { listCheckouts } from "../git/checkouts.js";
import { openUserRepository } from "../git/user-repository.js";
import * as say from "../messages/doctor.js";
import type { Remark } from "../model/diagnosis.js";
import { errorText } from "../model/redact.js";
import { databasePathOf } from "../store/location.js";
import { requireIntact } from "../store/sqlite-dialect.js";
import { databaseUrlIn } from "../worktrees/workspace.js";

/** Examines what the commands with no server rely on. Outside a repository there is nothing to say. */
export async function diagnoseCheckout(path: string): Promise<Remark[]> {
  const repository = await openUserRepository(path).catch(() => undefined);
  if (!repository) return [];
  const [primary] = await listCheckouts(repository);
  const remarks = primary?.isMarkedBare ? [say.markedBare(primary.path)] : [];
  const url = databaseUrlIn(repository);
  if (!existsSync(databasePathOf(url))) return remarks;
  const database = await requireIntact(url).then(
    () => say.intactDatabase(databasePathOf(url)),
    (error: unknown) => say.failed("database", errorText(error)),
  );
  return [database, ...remarks];
}
