import { readdir, readFile, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DiskCache } from "../../src/packages/disk-cache.js";
import { scratchFolder } from "../support/work-tree.js";

async function entriesIn(folder: string) {
  return (await readdir(folder)).filter((name) => name !== "written").map((name) => join(folder, name));
}

test.for<[string, (bytes: Buffer) => Buffer]>([
  ["empty", () => Buffer.alloc(0)],
  ["cut short", (bytes) => bytes.subarray(0, -1)],
  ["changed", (bytes) => Buffer.from(bytes.toString("latin1").replace("value", "valve"), "latin1")],
])("an entry that is %s is missing", async ([, damage]) => {
  const folder = await scratchFolder();
  new DiskCache(folder).set("key", "value");
  expect(new DiskCache(folder).get("key")).toBe("value");

  const [entry] = await entriesIn(folder);
  await writeFile(entry, damage(await readFile(entry)));

  expect(new DiskCache(folder).get("key")).toBeUndefined();
});

test("stays within its limit over many writers, and keeps what is in use", async () => {
  const [folder, limit] = [await scratchFolder(), 200_000];
  new DiskCache(folder, limit).set("used", "value");
  for (let count = 0; count < 30; count++) {
    for (const entry of await entriesIn(folder)) {
      const earlier = new Date((await stat(entry)).mtimeMs - 7_200_000);
      await utimes(entry, earlier, earlier);
    }
    expect(new DiskCache(folder).get("used")).toBe("value");
    new DiskCache(folder, limit).set(`key ${count}`, "x".repeat(15_000));
  }

  const sizes = await Promise.all((await entriesIn(folder)).map(async (entry) => (await stat(entry)).size));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(limit);
  expect(new DiskCache(folder).get("key 29")).toBeDefined();
});

test("a folder that cannot be made loses only what is offered", async () => {
  const file = join(await scratchFolder(), "file");
  await writeFile(file, "");
  const cache = new DiskCache(join(file, "cache"));

  cache.offer("key", 1);

  expect(cache.get("key")).toBeUndefined();
  expect(() => cache.set("key", 1)).toThrow();
});
