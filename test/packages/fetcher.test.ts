import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ARCHIVE_LIMITS, unpack } from "../../src/packages/archive.js";
import { Fetcher, type FetcherOptions } from "../../src/packages/fetcher.js";
import type { LockedPackage } from "../../src/packages/lock.js";
import { fromCache } from "../../src/packages/sources.js";
import { RegistryDown } from "../../src/packages/supply.js";
import { archiveOf, Registry } from "../support/registry.js";
import { scratchFolder } from "../support/work-tree.js";

const types = { "index.d.ts": "export const a: 1;" };

/** The package's declarations, or why there are none. */
async function fetched({ env }: Registry, locked: LockedPackage, options: FetcherOptions = {}, installation = "") {
  const fetcher = new Fetcher({ env, ...options });
  const wanted = { locked, owner: fetcher.supplyFor({ installation }).owner };
  await fetcher.fetch([wanted]);
  const found = fromCache(wanted, fetcher.supplyFor({ installation }));
  return typeof found === "object" ? found.read("index.d.ts")?.toString() : found;
}

test("keeps what types need, and of code only its name", async () => {
  const files = { "package.json": "{}", "a.d.ts": "A", "src/b.ts": "B", "c.js": "C", "README.md": "D" };
  const large = { "data.json": " ".repeat(2 * 1024 ** 2) };
  const entries = Object.entries({ ...files, ...large }).map(([path, text]) => [`any/${path}`, text]);

  const kept = await unpack(archiveOf(Object.fromEntries(entries)), ARCHIVE_LIMITS);

  expect([...kept].map(([path, bytes]) => `${path} ${bytes}`)).toEqual([
    "package.json {}",
    "a.d.ts A",
    "src/b.ts B",
    "c.js null",
    "data.json null",
  ]);
});

test("fetches a package once, and needs no registry after that", async () => {
  const registry = await Registry.start();
  const locked = registry.publish("@bus/fares@1.0.0", types);
  const fetcher = new Fetcher({ env: registry.env });

  await Promise.all([fetcher.fetch([{ locked }]), fetcher.fetch([{ locked }])]);
  registry.isDown = true;

  expect(await fetched(registry, locked)).toBe(types["index.d.ts"]);
  expect(registry.requests).toEqual([{ path: "/@bus/fares/-/fares-1.0.0.tgz" }]);
});

test("takes the address and the hash from the registry's listing where it has to", async () => {
  const registry = await Registry.start();
  registry.hasOwnAddresses = true;
  const locked = registry.publish("@bus/fares@1.0.0", types);

  expect(await fetched(registry, locked)).toBe(types["index.d.ts"]);
  expect(await fetched(registry, { ...locked, integrity: undefined })).toBe(types["index.d.ts"]);
  expect(await fetched(registry, { ...locked, version: "2.0.0" })).toBe("unknown");
});

test("refuses an archive with a wrong hash", async () => {
  const registry = await Registry.start();
  const locked = registry.publish("fares@1.0.0", types);
  const { integrity } = registry.publish("other@1.0.0", {});

  expect(await fetched(registry, { ...locked, integrity })).toBe("wrong-hash");
  expect(await fetched(registry, { ...locked, integrity: "md5-AAAA" })).toBe("wrong-hash");
  expect(await fetched(registry, { ...locked, integrity, isElsewhere: true })).toBe("elsewhere");
});

test("refuses an archive with a path that leaves it, and writes nothing there", async () => {
  const registry = await Registry.start();
  const locked = registry.publish("fares@1.0.0", { ...types, "../../escaped.d.ts": "" });

  expect(await fetched(registry, locked)).toBe("malformed");
  expect(await readdir(join(registry.env.GUARD_CACHE_DIR, ".."))).toEqual(["cache"]);
  expect(await unpack(Buffer.from("no archive"), ARCHIVE_LIMITS)).toBe("malformed");
});

test.for(["packedBytes", "unpackedBytes", "keptBytes", "entries"])(
  "refuses an archive over its limit of %s, and does not download it again",
  async (limit) => {
    const registry = await Registry.start();
    const locked = registry.publish("fares@1.0.0", types);
    const limits = { ...ARCHIVE_LIMITS, [limit]: 1 };

    expect(await fetched(registry, locked, { limits })).toBe("too-large");
    expect(await fetched(registry, locked, { limits })).toBe("too-large");
    expect(registry.downloads).toHaveLength(1);
  },
);

test("an outage is not remembered, and does not undo an earlier refusal", async () => {
  const registry = await Registry.start();
  const locked = registry.publish("fares@1.0.0", types);
  const unknown = { ...locked, name: "unknown" };
  await fetched(registry, unknown);

  registry.isDown = true;
  await Promise.all([
    expect(fetched(registry, locked)).rejects.toThrow(RegistryDown),
    expect(fetched(registry, unknown)).resolves.toBe("unknown"),
  ]);
  registry.isDown = false;
  expect(await fetched(registry, locked)).toBe(types["index.d.ts"]);
});

test("follows the user's scopes and tokens, and not the .npmrc of the current folder", async () => {
  const [registry, scoped, named] = await Promise.all([Registry.start(), Registry.start(), Registry.start()]);
  const locked = scoped.publish("@bus/fares@1.0.0", types, { token: "secret" });
  await writeFile(registry.env.npm_config_userconfig, `@bus:registry=${scoped.url}\n${scoped.login("secret")}`);
  const [repository, before] = [await scratchFolder(), process.cwd()];
  await writeFile(join(repository, "package.json"), "{}");
  await writeFile(join(repository, ".npmrc"), `@bus:registry=${named.url}\n`);
  process.chdir(repository);
  onTestFinished(() => process.chdir(before));

  expect(await fetched(registry, locked)).toBe(types["index.d.ts"]);
  expect([...registry.requests, ...named.requests]).toEqual([]);
});

test("uses credentials only for a listed installation, and keeps what they bring for that one", async () => {
  const registry = await Registry.start();
  const locked = registry.publish("fares@1.0.0", types, { token: "secret" });
  await writeFile(registry.env.npm_config_userconfig, registry.login("secret"));
  const options = { trusted: ["7", "8"] };

  expect(await fetched(registry, locked, options, "7")).toBe(types["index.d.ts"]);
  expect(await fetched(registry, locked, options, "9")).toBe("private");
  expect(await fetched(registry, locked, options, "8")).toBe(types["index.d.ts"]);
  expect(registry.requests.map(({ authorization }) => authorization)).toEqual([
    "Bearer secret",
    undefined,
    "Bearer secret",
  ]);
});

test.for([
  { name: "../admin", version: "1.0.0" },
  { name: "fares", version: "1.0.0/../../admin" },
  { name: "fares", version: "github:bus/fares" },
])("never wants $name at $version", (locked) => {
  expect(fromCache({ locked: { ...locked, dependencies: [] } }, new Fetcher().supplyFor())).toBe("elsewhere");
});
