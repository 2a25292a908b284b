import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { devNull } from "node:os";
import { join, posix } from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { onTestFinished, vi } from "vitest";
import type { LockedPackage } from "../../src/packages/lock.js";
import type { Divergence } from "./diverge.js";
import { lines, scratchFolder } from "./work-tree.js";

const BLOCK = 512;

export interface Published extends LockedPackage {
  integrity: string;
}

/** Each name goes in as it is given. */
export function archiveOf(files: Record<string, string>) {
  const blocks = Object.entries(files).flatMap(([path, text]) => {
    const [body, header] = [Buffer.from(text), Buffer.alloc(BLOCK)];
    new Header({ path, size: body.length, type: "File", mode: 0o644 }).encode(header);
    return [header, body, Buffer.alloc(-body.length & (BLOCK - 1))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]));
}

/** An npm registry on loopback, for one test. */
export class Registry {
  url = "";
  /** Points npm's configuration here and nowhere else, with an empty cache. */
  env: Record<string, string> = {};
  isDown = false;
  /** Serves archives only at the addresses that its listings give. */
  hasOwnAddresses = false;
  /** Runs before each answer. */
  onRequest?: () => Promise<void>;
  readonly requests: { path: string; authorization?: string }[] = [];
  readonly #packages: (Published & { archive: Buffer; token?: string })[] = [];

  static async start() {
    const registry = new Registry();
    const server = createServer(async ({ url = "", headers: { authorization } }, response) => {
      const path = decodeURIComponent(url);
      registry.requests.push({ path, authorization });
      await registry.onRequest?.();
      const [status, body] = registry.#answer(path, authorization);
      response.writeHead(status).end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    registry.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const folder = await scratchFolder();
    registry.env = {
      GUARD_CACHE_DIR: join(folder, "cache"),
      npm_config_registry: registry.url,
      npm_config_offline: "false",
      npm_config_noproxy: "127.0.0.1",
      npm_config_userconfig: join(folder, "npmrc"),
      npm_config_globalconfig: devNull,
    };
    return registry;
  }

  /** The line of an `.npmrc` that gives this registry a token. */
  login(token: string) {
    return `${this.url.replace("http:", "")}:_authToken=${token}\n`;
  }

  /** The packages whose archives were asked for. */
  get downloads() {
    return this.requests.flatMap(({ path }) => /([^/]+)\.tgz$/.exec(path)?.[1] ?? []).toSorted();
  }

  publish(label: string, files: Record<string, string>, { token = undefined, dependencies = [] } = {}): Published {
    const [, name = "", version = ""] = /^(.+)@(.+)$/.exec(label) ?? [];
    const all = { "package.json": JSON.stringify({ name, version }), ...files };
    const archive = archiveOf(Object.fromEntries(Object.entries(all).map(([path, text]) => [`package/${path}`, text])));
    const published = { name, version, dependencies, integrity: `sha512-${hash("sha512", archive, "base64")}` };
    this.#packages.push({ ...published, archive, token });
    return published;
  }

  #answer(path: string, authorization?: string): [number, (Buffer | string)?] {
    if (this.isDown) return [503];
    const addressOf = ({ name, version }: Published) =>
      `${this.hasOwnAddresses ? "files/" : ""}${name}/-/${posix.basename(name)}-${version}.tgz`;
    const found = this.#packages.filter((one) => [one.name, addressOf(one)].includes(path.slice(1)));
    const [first] = found;
    if (!first) return [404];
    if (first.token && authorization !== `Bearer ${first.token}`) return [401];
    if (path.endsWith(".tgz")) return [200, first.archive];
    const versions = found.map((one) => [
      one.version,
      { dist: { tarball: this.url + addressOf(one), integrity: one.integrity } },
    ]);
    return [200, JSON.stringify({ versions: Object.fromEntries(versions) })];
  }
}

/** A manifest and npm's lock file. A package that another depends on is locked, and not declared. */
export function locking(...packages: (LockedPackage & { resolved?: string })[]) {
  const direct = packages.filter(({ name }) => !packages.some(({ dependencies }) => dependencies.includes(name)));
  const dependencies = Object.fromEntries(direct.map(({ name, version }) => [name, version]));
  const entries = packages.map(({ name, dependencies, ...entry }) => [
    `node_modules/${name}`,
    { ...entry, dependencies: Object.fromEntries(dependencies.map((other) => [other, "*"])) },
  ]);
  const lock = { lockfileVersion: 3, packages: { "": { dependencies }, ...Object.fromEntries(entries) } };
  return {
    "package.json": JSON.stringify({ dependencies }, null, 2),
    "package-lock.json": JSON.stringify(lock, null, 2),
  };
}

/** Starts a registry, and has this process and its commands ask that one. */
export async function configuredRegistry() {
  const registry = await Registry.start();
  for (const [name, value] of Object.entries(registry.env)) vi.stubEnv(name, value);
  return registry;
}

/** A schema library in small, whose types pass through a second package. */
export function publishShapes(registry: Registry, options: { token?: string } = {}) {
  const shapes = lines(
    'import type { Shape } from "shape-core";',
    'export type { Infer } from "shape-core";',
    "export function number(): Shape<number>;",
    'export function object<Fields extends Record<string, Shape<any>>>(fields: Fields): Shape<{ [Key in keyof Fields]: Fields[Key]["value"] }>;',
  );
  const core = lines(
    "export interface Shape<Value> { value: Value; parse(input: unknown): Value }",
    'export type Infer<Of extends Shape<any>> = Of["value"];',
  );
  return [
    registry.publish("shapes@1.0.0", { "index.d.ts": shapes }, { ...options, dependencies: ["shape-core"] }),
    registry.publish("shape-core@1.0.0", { "index.d.ts": core }, options),
  ];
}

/** The target renames a field of a schema, and the head reads the old one. */
export const SCHEMA = {
  base: {
    "order.ts": lines(
      'import { type Infer, number, object } from "shapes";',
      "export const Order = object({",
      "  total: number(),",
      "});",
      "export type Order = Infer<typeof Order>;",
    ),
  },
  target: { "order.ts": ["total", "amount"] },
  head: {
    "receipt.ts": lines('import type { Order } from "./order";', "export const sum = (order: Order) => order.total;"),
  },
} satisfies Divergence;
