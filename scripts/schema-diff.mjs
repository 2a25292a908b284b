// Prisma's schema engine as WebAssembly: the native one is a download, and `prisma migrate diff` prints nothing without it.
import { readdirSync, readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { forPostgresql, PRISMA_FOLDER, storedSchema } from "./schemas.mjs";

const engineFolder = new URL("../node_modules/@prisma/schema-engine-wasm/", import.meta.url);

const glue = await import(new URL("schema_engine_bg.js", engineFolder));
const wasm = readFileSync(new URL("schema_engine_bg.wasm", engineFolder));
const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
glue.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

/** Each migrates a database in memory. `folder` is under `prisma/`. */
export const DIALECTS = {
  sqlite: {
    folder: "migrations",
    derive: (schema) => schema,
    adapter: () => new PrismaLibSql({ url: ":memory:" }),
    amend: (sql) => sql,
  },
  postgresql: {
    folder: "postgresql",
    derive: forPostgresql,
    adapter: () => new PrismaPGlite(new PGlite()),
    // Text must sort by its bytes, as in SQLite: the index of work finds a folder's paths as a range.
    amend: (sql) => sql.replace(/(?<=" +)TEXT\b/g, 'TEXT COLLATE "C"'),
  },
};

/** The SQL that leads from the stored migrations to the schema; empty when they agree. */
export async function missingSql(provider, stored = storedSchema()) {
  const { folder, derive, adapter, amend } = DIALECTS[provider];
  const schema = derive(stored);
  // The engine runs only a file's first statement, so each statement goes in as a file of its own.
  const migrationDirectories = readdirSync(new URL(folder, PRISMA_FOLDER))
    .sort()
    .flatMap((name) => readFileSync(new URL(`${folder}/${name}/migration.sql`, PRISMA_FOLDER), "utf8").split(/;\n/))
    .filter((statement) => statement.trim() !== "")
    .map((value, index) => ({
      path: String(index).padStart(6, "0"),
      migrationFile: { path: "migration.sql", content: { tag: "ok", value } },
    }));
  const datamodels = [["schema.prisma", schema]];
  const engine = await glue.SchemaEngine.new({ datamodels }, () => {}, bindMigrationAwareSqlAdapterFactory(adapter()));
  const lockfile = { path: "migration_lock.toml", content: `provider = "${provider}"` };
  const { stdout } = await engine.diff({
    from: { tag: "migrations", baseDir: "migrations", lockfile, shadowDbInitScript: "", migrationDirectories },
    to: { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schema }] },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout.includes("This is an empty migration") ? "" : amend(stdout);
}
