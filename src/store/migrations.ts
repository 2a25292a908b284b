import { readdir, readFile } from "node:fs/promises";
import { UserError } from "../model/user-error.js";

export interface Migration {
  name: string;
  sql: string;
}

/** What a database that has had `applied` still lacks, in order. `folder` is under `prisma/`. */
export async function migrationsAfter(applied: string[], folder: string): Promise<Migration[]> {
  const root = new URL(`../../prisma/${folder}/`, import.meta.url);
  const known = (await readdir(root)).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new UserError(`A newer Integration Guard wrote this database (migration ${unknown}). Upgrade to open it.`);
  }
  const pending = known.filter((name) => !applied.includes(name));
  return Promise.all(
    pending.map(async (name) => ({ name, sql: await readFile(new URL(`${name}/migration.sql`, root), "utf8") })),
  );
}
