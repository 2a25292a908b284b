import { existsSync } from "node:fs";
import type { Command } from "commander";
import { code } from "../messages/text.js";
import { UserError } from "../model/user-error.js";

export function addCopyDatabase(program: Command): void {
  program
    .command("copy-database")
    .description("copy a stopped service's SQLite database into the empty PostgreSQL one that DATABASE_URL names")
    .argument("<file>", "the SQLite file, such as .guard-data/guard.db")
    .option("--json", "print one JSON document")
    .action(async (file: string, { json }: { json?: boolean }) => {
      const { copyFile } = await import("../store/copy.js");
      const { isPostgresql, parseEnvironment } = await import("../model/environment.js");
      const { DATABASE_URL: url = "" } = parseEnvironment(process.env);
      if (!isPostgresql(url)) throw new UserError("Set DATABASE_URL to the PostgreSQL database to copy into.");
      if (!existsSync(file)) throw new UserError(`There is no file ${code(file)}.`);
      const rows = await copyFile(file, url);
      console.log(json ? JSON.stringify({ rows }) : `Copied ${rows} rows.`);
    });
}
