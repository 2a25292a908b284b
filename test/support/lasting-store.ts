import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openStore, type Store } from "../../src/store/store.js";

const spare: Store[] = [];

/** An empty database, kept from an earlier story: a new one is migrated, and has Prisma compile every query again. */
export async function borrowStore() {
  const store = spare.pop() ?? (await newStore());
  return {
    store: { ...store, close: async () => {} },
    async giveBack() {
      await empty(store);
      spare.push(store);
    },
  };
}

async function newStore() {
  const folder = await mkdtemp(join(tmpdir(), "guard-store-"));
  return openStore(pathToFileURL(join(folder, "guard.db")).href);
}

function empty(store: Store) {
  return store.transaction(async (tx) => {
    const tables = await tx.$queryRaw<{ name: string }[]>`
      SELECT name FROM sqlite_master WHERE type = 'table' AND name <> '_migration'`;
    await tx.$executeRaw`PRAGMA defer_foreign_keys = ON`;
    for (const { name } of tables) await tx.$executeRawUnsafe(`DELETE FROM "${name}"`);
  });
}
