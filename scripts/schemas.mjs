import { readdirSync, readFileSync } from "node:fs";

export const PRISMA_FOLDER = new URL("../prisma/", import.meta.url);

/** As it is written, for SQLite. */
export function storedSchema() {
  const files = readdirSync(PRISMA_FOLDER).filter((name) => name.endsWith(".prisma"));
  return files.map((name) => readFileSync(new URL(name, PRISMA_FOLDER), "utf8")).join("\n");
}

export function forPostgresql(schema) {
  return (
    schema
      .replace('provider = "sqlite"', 'provider = "postgresql"')
      .replace('"../src/store/generated"', '"./postgresql"')
      // The default, jsonb, would reorder the keys that digests are taken over, and refuses an escaped NUL.
      .replace(/^( +\w+ +Json\??)/gm, "$1 @db.Json")
  );
}
