// One suite for both databases.
import { afterAll, test as base, describe, expect, vi } from "vitest";
import { storedSchema } from "../../scripts/schemas.mjs";
import { NOTHING_DECLARED } from "../../src/model/declarations/declaration.js";
import { lookupFor } from "../../src/model/work-keys.js";
import { addEvent, eventsAfter } from "../../src/store/events.js";
import { LeaseLost, withLease } from "../../src/store/lease.js";
import { introduceRepository } from "../../src/store/repositories.js";
import { openStore } from "../../src/store/store.js";
import { addFormerTip, formerTips, moveTip } from "../../src/store/targets.js";
import { saveWork, workFiledUnder } from "../../src/store/work.js";
import { hasServers, query, startPostgres } from "../scaled/servers.js";
import { run } from "../support/cli.js";
import { connect, databaseUrl, repositoryRow } from "./fixture.js";

const BUILT_STORE = new URL("../../dist/store/store.js", import.meta.url).href;
const SCHEMA_DIFF = new URL("../../scripts/schema-diff.mjs", import.meta.url).href;
const MINUTE = 60_000;

let server: ReturnType<typeof startPostgres> | undefined;
afterAll(async () => (await server)?.stop());

/** Its collation sorts by language, as most hosted databases' does. */
async function postgresqlUrl(clauses = "LOCALE_PROVIDER icu ICU_LOCALE 'en-US'") {
  server ??= startPostgres();
  return (await server).newDatabase(clauses);
}

async function workersOn(url: string) {
  const workers = [await connect(url), await connect(url)];
  await workers[0].db.repository.createMany({ data: [repositoryRow("a"), repositoryRow("b")] });
  return workers;
}

describe.for([
  { provider: "sqlite", newUrl: databaseUrl },
  { provider: "postgresql", newUrl: postgresqlUrl },
])("on $provider", ({ provider, newUrl }) => {
  const test = base.skipIf(provider === "postgresql" && !hasServers);
  const twoWorkers = async () => workersOn(await newUrl());

  test("one holder at a time for each repository, and the next as soon as it is released", async () => {
    const [first, second] = await twoWorkers();
    const tryFor = (id: string) => withLease(second, id, MINUTE, async () => true);

    await withLease(first, "a", MINUTE, async () => {
      expect([await tryFor("a"), await tryFor("b")]).toEqual([undefined, true]);
    });

    expect(await tryFor("a")).toBe(true);
  });

  test("a holder that was overtaken can write nothing, and its release frees nothing", async () => {
    const [first, second] = await twoWorkers();
    let finishSecond: () => void;
    let secondHolding: Promise<boolean>;

    await withLease(first, "a", MINUTE, async (stale) => {
      await first.db.lease.updateMany({ data: { expiresAt: new Date(0) } });
      await new Promise<void>((taken) => {
        secondHolding = withLease(second, "a", MINUTE, () => {
          taken();
          return new Promise((finish) => {
            finishSecond = () => finish(true);
          });
        });
      });
      await expect(stale.write((tx) => tx.repository.deleteMany())).rejects.toThrow(LeaseLost);
    });

    expect(await first.db.repository.count()).toBe(2);
    expect(await first.db.lease.findFirst()).toMatchObject({ fence: 2, holder: expect.any(String) });
    finishSecond();
    expect(await secondHolding).toBe(true);
  });

  test("a worker whose own clock runs ahead cannot take a live lease", async ({ onTestFinished }) => {
    const [first, second] = await twoWorkers();
    await withLease(first, "a", MINUTE, async () => {
      vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60 * MINUTE });
      onTestFinished(() => void vi.useRealTimers());

      expect(await withLease(second, "a", MINUTE, async () => true)).toBeUndefined();
    });
  });

  test("the holder renews while it works", async () => {
    const [store] = await twoWorkers();
    const expiry = async () => (await store.db.lease.findFirst()).expiresAt.getTime();

    await withLease(store, "a", 300, async () => {
      const first = await expiry();
      await expect.poll(expiry).toBeGreaterThan(first);
    });
  });

  test("three processes start on one new database, and no read-then-write of theirs is lost", async () => {
    const url = await newUrl();
    const program = `
    const store = await (await import(${JSON.stringify(BUILT_STORE)})).openStore(${JSON.stringify(url)}, 60000);
    for (let index = 0; index < 40; index++) {
      await (index % 4 ? store.within("a") : store).transaction(async (tx) => {
        const id = String(await tx.repository.count());
        await tx.repository.create({ data: { ...${JSON.stringify(repositoryRow(""))}, id, hostId: id } });
      });
    }
    await store.close();`;

    const runs = await Promise.all([1, 2, 3].map(() => run([], { script: ["--input-type=module", "-e", program] })));

    expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual(Array(3).fill([0, ""]));
    expect(await (await connect(url)).db.repository.count()).toBe(120);
  });

  test("two workers may learn the same thing at once", async () => {
    const workers = await twoWorkers();
    const { id: _, ...sighting } = repositoryRow("new");
    const main = { repositoryId: "a", name: "main" };
    const together = (write) => Promise.all([...workers, ...workers].map(({ db }) => write(db)));

    const introduced = await together((db) => introduceRepository(db, sighting));
    await together((db) => moveTip(db, main, undefined, "tip"));
    await together((db) => addFormerTip(db, main, "former"));

    expect(new Set(introduced.map(({ id }) => id)).size).toBe(1);
    expect(await formerTips(workers[0].db, main)).toEqual(["former"]);
  });

  test("JSON comes back as it was written, and no character fails a write", async () => {
    const [{ db }] = await twoWorkers();
    const key = { repositoryId: "a", subject: "pull/1" };
    const posted = { zebra: "a\0b", a: "\u{1f600}", "": [null, 1.5] };

    await db.report.create({ data: { ...key, posted } });
    await addEvent(db, { repositoryId: "a", actor: null, kind: "paused", why: "half \ud83d and \0" });

    expect(JSON.stringify((await db.report.findFirst()).posted)).toBe(JSON.stringify(posted));
    expect((await eventsAfter(db, "a", 0, 10))[0].why).toMatch(/^half . and /);
  });

  test("the index of work finds a folder's paths, in any letters and of any length", async () => {
    const [store] = await twoWorkers();
    const workIn = (id: string, files: string[]) => ({
      ...{ id, subject: null, branch: id, pull: null, target: "main", agent: null, since: 0, conflicted: [] },
      ...{ isReady: false, isStranger: false, declaration: { ...NOTHING_DECLARED, files }, footprint: null },
    });
    const long = `src/${Array.from({ length: 3000 }, (_, index) => String.fromCodePoint(0x4e00 + ((index * 7919) % 20_000))).join("")}`;
    const paths = { plain: "src/a.ts", accented: "src/Ä.ts", long, upper: "SRC/a.ts", beside: "src-b/a.ts" };
    for (const [id, path] of Object.entries(paths))
      await store.transaction((tx) => saveWork(tx, "a", workIn(id, [path])));
    const neighbours = async (pattern: string) =>
      (await workFiledUnder(store.db, "a", lookupFor(workIn("", [pattern])))).map(({ id }) => id).sort();

    expect(await neighbours("src/**")).toEqual(["accented", "long", "plain"]);
    expect(await neighbours(long)).toEqual(["long"]);
  });

  base("the migrations lead to the schema: a drift is all that shows", async () => {
    const drifted = storedSchema().replace("model Lease {", "model Lease {\n  drifted String?");
    // In this process, the engine's memory would slow the start of every later git process.
    const program = `
      const { missingSql } = await import(${JSON.stringify(SCHEMA_DIFF)});
      process.stdout.write(await missingSql(...process.argv.slice(1)), () => process.exit());`;

    const { stdout, stderr } = await run(["--", provider, drifted], {
      script: ["--liftoff-only", "--input-type=module", "-e", program],
    });

    expect(stdout, stderr).toMatch(/^-- AlterTable\nALTER TABLE "Lease" ADD COLUMN +"drifted" [^;]+;\s*$/);
  });
});

describe.skipIf(!hasServers)("on postgresql alone", () => {
  base("one repository's transactions keep no other's waiting, however many there are", async () => {
    const [first, second] = await workersOn(await postgresqlUrl());
    let waiting: Promise<unknown>;

    await first.within("a").transaction(async (tx) => {
      waiting = Promise.all(
        Array.from({ length: 30 }, () => second.within("a").transaction((own) => own.event.count())),
      );
      expect(await second.within("b").transaction((own) => own.repository.count())).toBe(2);
      await addEvent(tx, { repositoryId: "a", actor: null, kind: "paused", why: "" });
    });

    expect(await waiting).toEqual(Array(30).fill(1));
  });

  base("a transaction that a restart cuts short fails whole, and the next one works", async () => {
    const [store] = await workersOn(await postgresqlUrl());

    const cutShort = store.transaction(async (tx) => {
      await tx.repository.deleteMany();
      await (await server).restart();
    });

    await expect(cutShort).rejects.toThrow();
    expect(await store.transaction((tx) => tx.repository.count())).toBe(2);
  });

  base("a database from a newer version, or in another encoding, is refused untouched", async () => {
    const [newer, latin] = [await postgresqlUrl(), await postgresqlUrl("ENCODING LATIN1")];
    await query(newer, "CREATE TABLE _migration AS SELECT '9999_future' AS name");
    const tables = async (url: string) =>
      (await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).rowCount;

    await expect(openStore(newer)).rejects.toThrow("A newer Integration Guard wrote this database");
    await expect(openStore(latin)).rejects.toThrow("encoding is LATIN1");

    expect([await tables(newer), await tables(latin)]).toEqual([1, 0]);
  });
});
