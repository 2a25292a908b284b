import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openStore } from "../../src/store/store.js";
import { connect, databaseUrl, repositoryRow } from "./fixture.js";

test("a write after a lock timeout is really committed", async () => {
  const url = await databaseUrl();
  const [holder, writer, reader] = [await connect(url), await connect(url, 20), await connect(url)];
  await holder.transaction(async () => {
    await expect(writer.db.repository.create({ data: repositoryRow("timed out") })).rejects.toThrow();
    await expect(writer.transaction(async () => {})).rejects.toThrow();
  });

  await writer.db.repository.create({ data: repositoryRow("acknowledged") });

  expect((await reader.db.repository.findMany()).map((row) => row.id)).toEqual(["acknowledged"]);
});

test("a write beside a transaction is not rolled back with it", async () => {
  const store = await connect(await databaseUrl());
  let beside: Promise<unknown>;
  const failing = store.transaction(async (tx) => {
    await tx.repository.create({ data: repositoryRow("inside") });
    beside = store.db.repository.create({ data: repositoryRow("beside") }).then(() => {});
    await tx.repository.count();
    throw new Error("Changed its mind");
  });

  await expect(failing).rejects.toThrow("Changed its mind");
  await beside;

  expect((await store.db.repository.findMany()).map((row) => row.id)).toEqual(["beside"]);
});

test("a statement that has failed can be run again", async () => {
  const { db } = await connect(await databaseUrl());
  await db.repository.create({ data: repositoryRow("taken") });
  await expect(db.repository.create({ data: repositoryRow("taken") })).rejects.toThrow("Unique constraint");

  await db.repository.create({ data: repositoryRow("free") });

  expect(await db.repository.count()).toBe(2);
});

test("transactions open no further connection", async () => {
  const store = await connect(await databaseUrl());
  await store.transaction((tx) => tx.repository.count());
  const openFiles = () => readdirSync("/dev/fd").length;
  const before = openFiles();

  for (let index = 0; index < 50; index++) await store.transaction((tx) => tx.repository.count());

  expect(openFiles() - before).toBeLessThan(5);
});

test("a database from a newer version is refused untouched", async () => {
  const url = await databaseUrl();
  const store = await connect(url);
  await store.db.$executeRaw`INSERT INTO _migration VALUES ('9999_future')`;
  await store.db.$queryRaw`PRAGMA wal_checkpoint(TRUNCATE)`;
  const before = readFileSync(fileURLToPath(url));

  await expect(openStore(url)).rejects.toThrow("A newer Integration Guard wrote this database");

  expect(readFileSync(fileURLToPath(url)).equals(before)).toBe(true);
});
