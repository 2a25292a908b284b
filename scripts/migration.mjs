// Usage: npm run migration -- <name>
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { DIALECTS, missingSql } from "./schema-diff.mjs";

const name = process.argv[2] ?? "";
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in lower case, such as: npm run migration -- add_declarations");
  process.exit(2);
}

for (const [provider, dialect] of Object.entries(DIALECTS)) {
  const parent = `prisma/${dialect.folder}`;
  const sql = await missingSql(provider);
  if (sql === "") {
    console.log(`The migrations in ${parent} already match the schema.`);
    continue;
  }
  const folder = `${parent}/${String(readdirSync(parent).length + 1).padStart(4, "0")}_${name}`;
  mkdirSync(folder);
  writeFileSync(`${folder}/migration.sql`, sql);
  console.log(`Wrote ${folder}/migration.sql. Read it: it must keep all stored data.`);
}
