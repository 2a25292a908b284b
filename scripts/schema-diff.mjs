// Prisma's schema engine as WebAssembly: the native one is a download, and `prisma migrate diff` prints nothing without it.
import { readdirSync, readFileSync } from "node:fs";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";

const prisma = new URL("../prisma/", import.meta.url);
const engineFolder = new URL("../node_modules/@prisma/schema-engine-wasm/", import.meta.url);

const glue = await import(new URL("schema_engine_bg.js", engineFolder));
const wasm = readFileSync(new URL("schema_engine_bg.wasm", engineFolder));
const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
glue.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

function startEngine(schema) {
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaLibSql({ url: ":memory:" }));
  return glue.SchemaEngine.new({ datamodels: [["schema.prisma", schema]] }, () => {}, adapter);
}

export function storedSchema() {
  const files = readdirSync(prisma).filter((name) => name.endsWith(".prisma"));
  return files.map((name) => readFileSync(new URL(name, prisma), "utf8")).join("\n");
}

/** The SQL that leads from the stored migrations to `schema`; empty when they agree. */
export async function missingSql(schema = storedSchema()) {
  // The engine runs only a file's first statement, so each statement goes in as a file of its own.
  const migrationDirectories = readdirSync(new URL("migrations", prisma))
    .sort()
    .flatMap((name) => readFileSync(new URL(`migrations/${name}/migration.sql`, prisma), "utf8").split(/;\n/))
    .filter((statement) => statement.trim() !== "")
    .map((value, index) => ({
      path: String(index).padStart(6, "0"),
      migrationFile: { path: "migration.sql", content: { tag: "ok", value } },
    }));
  const engine = await startEngine(schema);
  const lockfile = { path: "migration_lock.toml", content: 'provider = "sqlite"' };
  const { stdout } = await engine.diff({
    from: { tag: "migrations", baseDir: "migrations", lockfile, shadowDbInitScript: "", migrationDirectories },
    to: { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content: schema }] },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout.includes("This is an empty migration") ? "" : stdout;
}
