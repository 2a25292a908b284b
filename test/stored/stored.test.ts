// Each folder here holds what one version stored, and what that version read back. None is ever edited.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { readSavedApp } from "../../src/github/saved-app.js";
import { termsOf } from "../../src/model/declarations/on-card.js";
import { plan } from "../../src/model/plan/plan.js";
import { EMPTY_QUEUE } from "../../src/model/plan/queue.js";
import { settingsSchema } from "../../src/model/settings.js";
import { openAttempts } from "../../src/store/attempts.js";
import { getCards, liveCards } from "../../src/store/cards.js";
import { SERVICE_TABLES } from "../../src/store/copy.js";
import { addEvent } from "../../src/store/events.js";
import { Prisma } from "../../src/store/generated/client.js";
import { measuresSince } from "../../src/store/measures.js";
import { deactivateRepository } from "../../src/store/repositories.js";
import { deleteOld } from "../../src/store/retention.js";
import { SafeSqlite } from "../../src/store/sqlite.js";
import { lastRun, worktreeRecords } from "../../src/store/worktrees.js";
import { hasServers, query, startPostgres } from "../scaled/servers.js";
import { connect, databaseUrl } from "../store/fixture.js";
import { run } from "../support/cli.js";
import { contentsOf } from "./contents.js";

const HERE = new URL(".", import.meta.url);
const VERSIONS = readdirSync(HERE).filter((name) => /^\d/.test(name));
const read = (version: string, name: string) => readFileSync(new URL(`${version}/${name}`, HERE), "utf8");

let server: ReturnType<typeof startPostgres> | undefined;
afterAll(async () => (await server)?.stop());

async function emptyPostgresql() {
  server ??= startPostgres();
  return (await server).newDatabase();
}

async function sqliteFrom(dump: string) {
  const url = await databaseUrl();
  const client = new SafeSqlite(url).createClient({ url });
  await client.executeMultiple(`PRAGMA foreign_keys = OFF; ${dump}`);
  client.close();
  return url;
}

describe.for(VERSIONS)("what version %s stored", (version) => {
  const service = JSON.parse(read(version, "service.json"));

  test("opens whole from SQLite, with its App", async () => {
    const store = await connect(await sqliteFrom(read(version, "service.sqlite.sql")));

    expect(await contentsOf(store)).toMatchObject(service);
    expect(await readSavedApp(fileURLToPath(new URL(version, HERE)))).toMatchObject(
      JSON.parse(read(version, "app.json")),
    );
  });

  test.runIf(hasServers)("opens whole from PostgreSQL", async () => {
    const url = await emptyPostgresql();
    await query(url, read(version, "service.postgresql.sql"));

    expect(await contentsOf(await connect(url))).toMatchObject(service);
  });

  test.for(["sqlite", ...(hasServers ? ["postgresql"] : [])])("is pruned alike on %s once it is old", async (kind) => {
    const dump = read(version, `service.${kind}.sql`);
    const url = kind === "sqlite" ? await sqliteFrom(dump) : await emptyPostgresql();
    if (kind === "postgresql") await query(url, dump);
    const store = await connect(url);
    const later = new Date("2999-01-01");
    async function statesAfterPruning() {
      await store.transaction((tx) => deleteOld(tx, service.repository.id, { records: later, history: later }));
      return (await store.db.card.findMany({ orderBy: { pull: "asc" } })).map(({ state }) => state);
    }

    const live = service.cards.filter(({ card }) => card.closedAt === null).map(({ card }) => card.state);
    expect(await statesAfterPruning()).toEqual(live);
    expect([await store.db.attempt.count(), await store.db.event.count(), await store.db.measure.count()]).toEqual([
      0, 0, 0,
    ]);
    await deactivateRepository(store.db, service.repository.id);
    expect(await statesAfterPruning()).toEqual([]);
    expect([await store.db.command.count(), await store.db.report.count()]).toEqual([0, 0]);
  });

  test.for(["sqlite", ...(hasServers ? ["postgresql"] : [])])(
    "keeps each kind of wait and refusal on %s",
    async (kind) => {
      const method = { strategy: "squash", land_via: "push", test_merge: true };
      const refusal = { kind: "refused", reason: 'No "way": \0' };
      const violations = [{ kind: "locked", source: "A ruleset" }];
      const pending = { kind: "pending-checks", names: ["test"], isEvery: true };
      const set = (pull: number, column: string, value: object) =>
        `UPDATE ${kind === "sqlite" ? "" : "public."}"Card" SET "${column}" = '${JSON.stringify(value)}' WHERE pull = ${pull};`;
      const dump = [
        read(version, `service.${kind}.sql`),
        set(1, "refusal", { ...refusal, way: method }),
        set(2, "obstacle", { kind: "branch-rules", misfits: violations, ways: [method] }),
        set(3, "obstacle", pending),
      ].join("\n");
      const url = kind === "sqlite" ? await sqliteFrom(dump) : await emptyPostgresql();
      if (kind === "postgresql") await query(url, dump);

      expect((await liveCards((await connect(url)).db, service.repository.id)).slice(0, 3)).toMatchObject([
        { refusal: { ...refusal, method } },
        { obstacles: [{ kind: "branch-rules", violations, methods: [method] }] },
        { obstacles: [pending] },
      ]);
    },
  );

  test.for(["sqlite", ...(hasServers ? ["postgresql"] : [])])(
    "has its landings in the insights on %s",
    async (kind) => {
      const at = "2026-12-26T10:00:00.000+00:00";
      const dump = `${read(version, `service.${kind}.sql`)}
      INSERT INTO ${kind === "sqlite" ? "" : "public."}"Event" ("id", "repositoryId", "at", "kind", "why")
        VALUES (9999, '${service.repository.id}', '${at}', 'landed', '');`;
      const url = kind === "sqlite" ? await sqliteFrom(dump) : await emptyPostgresql();
      if (kind === "postgresql") await query(url, dump);

      expect(await measuresSince((await connect(url)).db, service.repository.id, 0)).toContainEqual(
        expect.objectContaining({ kind: "landing", at: Date.parse(at) }),
      );
    },
  );

  test("carries on with a test merge that was open", async () => {
    const { id: repositoryId } = service.repository;
    const { id, head, verdict, declarations } = service.cards[0].card;
    const way = JSON.stringify({ strategy: "merge", land_via: "push", test_merge: true });
    const { db } = await connect(
      await sqliteFrom(`${read(version, "service.sqlite.sql")}
        UPDATE "Card" SET "state" = 'integrating', "stage" = 'testing', "obstacle" = NULL WHERE "id" = '${id}';
        INSERT INTO "Attempt" ("id", "repositoryId", "target", "tip", "stage", "way", "judgedUnder", "testedSince")
          VALUES ('open', '${repositoryId}', 'main', 'tip', 'testing', '${way}', '{"rules":{},"ignore":[]}', '2026-12-26T10:00:00Z');
        INSERT INTO "AttemptLink" ("attemptId", "position", "cardId", "head", "tree", "commit", "verdict", "terms")
          VALUES ('open', 0, '${id}', '${head}', 'tree', 'commit', '${JSON.stringify(verdict).replaceAll("'", "''")}', '${termsOf(declarations)}');`),
    );
    const [open] = await openAttempts(db, repositoryId);
    const attempts = [{ ...open, cards: await getCards(db, [id]), ci: { kind: "passed" } }];
    const settings = settingsSchema.parse({ test_merge: true });

    expect(plan({ ...EMPTY_QUEUE, tip: "tip", settings, attempts }, open.testedSince)).toMatchObject([
      { kind: "push" },
    ]);
  });

  test("opens whole in local mode, with each worktree's manifest", async () => {
    const { db } = await connect(await sqliteFrom(read(version, "local.sqlite.sql")));
    const records = await worktreeRecords(db, {});

    expect({ records, run: await lastRun(db, records[0].id) }).toMatchObject(JSON.parse(read(version, "local.json")));
  });
});

test.runIf(hasServers)("copy-database moves all of it to PostgreSQL, once", async () => {
  const version = VERSIONS[0];
  const file = fileURLToPath(await sqliteFrom(read(version, "service.sqlite.sql")));
  const env = { DATABASE_URL: await emptyPostgresql() };

  expect(await run(["copy-database", file], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Copied"),
  });
  expect(await run(["copy-database", file], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already holds"),
  });

  const store = await connect(env.DATABASE_URL);
  const contents = await contentsOf(store);
  expect(contents).toMatchObject(JSON.parse(read(version, "service.json")));
  await addEvent(store.db, { repositoryId: contents.repository.id, actor: null, kind: "resumed", why: "" });
  expect((await contentsOf(store)).audit[0].kind).toBe("resumed");
});

test("copy-database knows every table of the service", () => {
  const tables = Object.keys(Prisma.ModelName).filter((name) => !name.startsWith("Worktree"));

  expect(
    Object.keys(SERVICE_TABLES)
      .map((name) => name.toLowerCase())
      .sort(),
  ).toEqual(tables.map((name) => name.toLowerCase()).sort());
});
