import Database from "libsql";
import { LRUCache } from "lru-cache";

const MOST_STATEMENTS = 500;

/** The stock client prepares each statement anew and asks twice for its columns, which costs more than running it. */
export function openRemembering(url: string, options: Database.Options): Database.Database {
  const database = new Database(url, options);
  const prepare = database.prepare.bind(database);
  const statements = new LRUCache<string, Database.Statement>({
    max: MOST_STATEMENTS,
    memoMethod(sql) {
      const statement = prepare(sql);
      const columns = statement.columns();
      return Object.assign(statement, { columns: () => columns });
    },
  });
  return Object.assign(database, { prepare: (sql: string) => statements.memo(sql) });
}
