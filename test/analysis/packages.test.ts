import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { branched, diverge, verdictIn } from "../support/diverge.js";
import { lockFilesOf } from "../support/lock-files.js";
import { configuredRegistry, locking, publishShapes, Registry, SCHEMA } from "../support/registry.js";
import { outlineOf, project, tsconfig } from "../support/typescript.js";
import { type Edits, lines, scratchFolder } from "../support/work-tree.js";

const CONFLICT = ["type-conflict receipt.ts:2 Order"];
const WARNING = ["inferred-dependency receipt.ts:2 Order"];

function renamed(files: Edits) {
  return { ...SCHEMA, base: project({ ...SCHEMA.base, ...files }) };
}

test("blocks a break that passes through two packages, and fetches only what the checked code reaches", async () => {
  const registry = await configuredRegistry();
  const other = registry.publish("other@1.0.0", { "index.d.ts": "export {};" });

  const { tree, verdict, cause } = await diverge(
    renamed({ ...locking(...publishShapes(registry), other), "other.ts": 'import {} from "other";\n' }),
  );
  expect(outlineOf(verdict)).toEqual(CONFLICT);
  expect(verdict).toMatchObject({ findings: [{ causes: [{ commit: cause }] }], unchecked: [] });

  registry.isDown = true;
  expect(await verdictIn(tree)).toEqual(verdict);
});

test("a clear merge fetches nothing that only other files import", async () => {
  const registry = await configuredRegistry();
  const other = registry.publish("other@1.0.0", { "index.d.ts": "export {};" });
  const edits = renamed({ ...locking(...publishShapes(registry), other), "other.ts": 'import {} from "other";\n' });

  const { verdict } = await diverge({ ...edits, target: { "order.ts": ["  total", "  tip: number(),\n  total"] } });

  expect(verdict).toMatchObject({ findings: [], unchecked: [] });
  expect(registry.downloads).toEqual(["shape-core-1.0.0", "shapes-1.0.0"]);
});

test.for(lockFilesOf(() => "").map(([format]) => format))("lays two versions out as %s does", async (format) => {
  const registry = await configuredRegistry();
  const published = [
    registry.publish("@bus/fares@1.0.0", { "index.d.ts": 'export { coin as fare } from "coins";' }),
    registry.publish("@bus/fares@2.0.0", { "index.ts": 'export const fare = "fares 2";' }),
    ...[1, 2].map((n) => registry.publish(`coins@${n}.0.0`, { "index.d.ts": `export const coin: "coins ${n}";` })),
  ];
  const hashOf = (label: string) => published.find(({ name, version }) => `${name}@${version}` === label).integrity;
  const [, name, text] = lockFilesOf(hashOf).find(([one]) => one === format);
  const dependencies = { "@bus/fares": "^2", "old-fares": "npm:@bus/fares@^1" };
  const main = lines(
    'import { fare } from "@bus/fares";',
    'import { fare as old } from "old-fares";',
    'import { coin } from "coins";',
    "export const all: null = [fare, old, coin] as const;",
  );

  const { verdict } = await diverge({
    base: project({
      [name]: text,
      "package.json": JSON.stringify({ workspaces: ["app"], dependencies: { coins: "2" } }),
      "app/package.json": JSON.stringify({ name: "app", dependencies }),
    }),
    target: {},
    head: { "app/main.ts": main },
  });

  expect(verdict).toMatchObject({
    findings: [{ severity: "block", message: expect.stringContaining('["fares 2", "coins 1", "coins 2"]') }],
    unchecked: [],
  });
});

describe("each tree has its own lock file", () => {
  const use = { "use.ts": lines('import { fare } from "fares";', "fare(1);") };
  const versions = (registry: Registry) =>
    ["number", "string"].map((type, index) =>
      registry.publish(`fares@${index + 1}.0.0`, { "index.d.ts": `export function fare(stops: ${type}): void;` }),
    );

  test("an upgrade under a new use is blamed on the landing that made it", async () => {
    const registry = await configuredRegistry();
    const [one, two] = versions(registry);
    const { tree, cause } = await branched({ base: project(locking(one)), target: locking(two), head: use });
    await tree.commit(locking(two, registry.publish("other@1.0.0", {})), "Add another (#43)");

    expect((await verdictIn(tree)).findings).toMatchObject([
      {
        rule: "type-conflict",
        path: "use.ts",
        message: expect.stringContaining("#41 replaced `fares@1.0.0` with `fares@2.0.0`"),
        causes: [{ commit: cause }],
      },
    ]);
  });

  test("so is a removal, and the branch's upgrade under the target's new use", async () => {
    const [one, two] = versions(await configuredRegistry());
    const base = project(locking(one));

    const removal = await diverge({ base, target: locking(), head: use });
    const upgrade = await diverge({ base, target: use, head: locking(two) });

    expect(outlineOf(removal.verdict)).toEqual(["type-conflict use.ts:1 fares"]);
    expect(upgrade.verdict.findings).toMatchObject([{ path: "use.ts", causes: [{ commit: upgrade.cause }] }]);
  });

  test("an upgrade that breaks old code is the branch's own error, at any depth and for globals too", async () => {
    const registry = await configuredRegistry();
    const wrapper = registry.publish(
      "wrapper@1.0.0",
      { "index.d.ts": 'export * from "fares";' },
      { dependencies: ["fares"] },
    );
    const [before, after] = versions(registry).map((fares, index) =>
      locking(
        wrapper,
        fares,
        registry.publish(`@types/depot@${index}.0.0`, { "index.d.ts": `declare const DEPOT: ${index};` }),
      ),
    );
    const files = {
      "use.ts": use["use.ts"].replace("fares", "wrapper"),
      "depot.ts": "export const depot: 0 = DEPOT;\n",
    };

    const { verdict } = await diverge({
      base: project({ ...before, ...files }, { types: undefined }),
      target: {},
      head: after,
    });

    expect(outlineOf(verdict).toSorted()).toEqual(["type-error depot.ts:1", "type-error use.ts:2"]);
  });
});

test("follows a config into a package", async () => {
  const registry = await configuredRegistry();
  const config = registry.publish("@bus/config@1.0.0", {
    "tsconfig.json": tsconfig({ noUncheckedIndexedAccess: true }),
  });

  const { verdict } = await diverge({
    base: {
      ...locking(config),
      "tsconfig.json": '{ "extends": "@bus/config" }',
      "tags.ts": "export const tags: [1] = [1];\n",
    },
    target: { "tags.ts": [": [1]", ": 1[]"] },
    head: { "first.ts": lines('import { tags } from "./tags";', "export const first: 1 = tags[0];") },
  });

  expect(outlineOf(verdict)).toEqual(["type-conflict first.ts:2 tags"]);
  expect(verdict.unchecked).toEqual([]);
});

test("sees what the repository adds to a package, from another package that passes it on", async () => {
  const registry = await configuredRegistry();
  const core = registry.publish("core@1.0.0", { "index.d.ts": "export interface User {}" });
  const web = registry.publish(
    "web@1.0.0",
    { "index.d.ts": 'export const user: import("core").User;' },
    { dependencies: ["core"] },
  );
  const added = lines('import "core";', 'declare module "core" { interface User { role: 1 } }');

  const { verdict } = await diverge({
    base: project({ ...locking(web, core), "user.d.ts": added }),
    target: { "user.d.ts": ["role", "rank"] },
    head: { "use.ts": lines('import { user } from "web";', "user.role;") },
  });

  expect(verdict.findings).toMatchObject([{ rule: "type-conflict", path: "use.ts", causes: [{ pull: 41 }] }]);
});

describe("finds no error where the project's compiler finds none", () => {
  test.for<[string, string, Record<string, string>, string, object?, Edits?]>([
    [
      "a package with no types",
      "plain@1.0.0",
      { "index.js": "exports.a = 1;" },
      'import { a } from "plain";',
      { noImplicitAny: false },
    ],
    [
      "a global of a package that another file loads",
      "runner@1.0.0",
      { "index.d.ts": "export {};\ndeclare global { const suite: 1 }" },
      "suite;",
      {},
      { "setup.ts": 'import {} from "runner";\n' },
    ],
    [
      "a file that `exports` hides only from newer resolutions",
      "deep@1.0.0",
      { "package.json": '{ "exports": {} }', "inner.d.ts": "export const a: 1;" },
      'import { a } from "deep/inner";',
      { module: "commonjs", moduleResolution: "node10" },
    ],
    [
      "a path into a package",
      "compat@1.0.0",
      { "index.d.ts": "export const a: 1;" },
      'import { a } from "original";',
      { paths: { original: ["./node_modules/compat"] } },
    ],
    [
      "the library of its own TypeScript",
      "typescript@5.4.0",
      { "lib/lib.scripthost.d.ts": "declare const OLDER: 1;" },
      "OLDER;",
      { lib: ["es5", "scripthost"] },
    ],
    [
      "a loop under a library from before TypeScript 5.6",
      "typescript@5.4.0",
      {
        "lib/lib.es2015.iterable.d.ts": lines(
          "interface SymbolConstructor { readonly iterator: unique symbol }",
          "interface Iterator<T, R = any, N = undefined> { next(): { done?: false; value: T } }",
          "interface Iterable<T> { [Symbol.iterator](): Iterator<T> }",
        ),
      },
      "declare const stops: Iterable<1>;\nfor (const stop of stops) stop;",
      { lib: ["es5", "es2015.symbol", "es2015.iterable"] },
    ],
  ])("%s", async ([, label, files, code, options, more]) => {
    const locked = (await configuredRegistry()).publish(label, files);

    const { verdict } = await diverge({
      base: project({ ...locking(locked), ...more }, options),
      target: {},
      head: { "use.ts": lines(code, "export {};") },
    });

    expect(verdict).toMatchObject({ findings: [], unchecked: [] });
  });
});

describe("sources", () => {
  test("a lock file's address and the repository's .npmrc are never asked", async () => {
    const [registry, other] = [await configuredRegistry(), await Registry.start()];
    const [shapes, core] = publishShapes(registry);
    const locked = locking(
      { ...shapes, resolved: `${other.url}shapes/-/shapes-1.0.0.tgz` },
      { ...core, resolved: `${other.url}anything` },
    );

    const { verdict } = await diverge(renamed({ ...locked, ".npmrc": `registry=${other.url}\n` }));

    expect(outlineOf(verdict)).toEqual(CONFLICT);
    expect(other.requests).toEqual([]);
  });

  test("node_modules serves each package that it has in the locked version", async () => {
    const registry = await configuredRegistry();
    const { tree } = await branched(renamed(locking(...publishShapes(registry))));
    const installed = {
      "shapes/package.json": '{ "name": "shapes", "version": "1.0.0" }',
      "shapes/index.d.ts":
        'export type Infer<Of> = import("shape-core").Shape<Of>;\nexport const number: any, object: any;',
      "shape-core/package.json": '{ "name": "shape-core", "version": "0.9.0" }',
    };
    for (const [path, text] of Object.entries(installed)) {
      await mkdir(dirname(join(tree.path, "node_modules", path)), { recursive: true });
      await writeFile(join(tree.path, "node_modules", path), text);
    }

    const { findings } = await verdictIn(tree);

    expect(findings).toMatchObject([{ rule: "type-error", path: "receipt.ts" }]);
    expect(registry.downloads).toEqual(["shape-core-1.0.0"]);
  });

  test("`dependency_types: false` asks no registry", async () => {
    const registry = await configuredRegistry();
    const off = { ".github/integration-guard.yml": "dependency_types: false\n" };

    const { verdict } = await diverge(renamed({ ...locking(...publishShapes(registry)), ...off }));

    expect(outlineOf(verdict)).toEqual(WARNING);
    expect(verdict.unchecked).toMatchObject([{ reason: expect.stringContaining("`dependency_types` is off") }]);
    expect(registry.requests).toEqual([]);
  });
});

describe("failure", () => {
  type Locking = (registry: Registry) => Edits;
  const withCore =
    (change: object): Locking =>
    (registry) => {
      const [shapes, core] = publishShapes(registry);
      return locking(shapes, { ...core, ...change });
    };

  test.for<[string, Locking, RegExp]>([
    ["is unknown to the registry", withCore({ version: "9.0.0" }), /does not have `shape-core@9.0.0`/],
    [
      "is private",
      (registry) => locking(...publishShapes(registry, { token: "secret" })),
      /`shapes@1.0.0`.*credentials/,
    ],
    ["comes from git", withCore({ resolved: "git+ssh://host.invalid/core", integrity: undefined }), /from git/],
    ["has no lock file", (registry) => ({ "package.json": withCore({})(registry)["package.json"] }), /No lock file/],
    ["is not locked", (registry) => ({ ...withCore({})(registry), "package-lock.json": "{}" }), /lacks `shapes`/],
    [
      "has a broken lock file",
      (registry) => ({ ...withCore({})(registry), "package-lock.json": "{" }),
      /cannot be read/,
    ],
  ])("a package that %s is unchecked, and the warning stays", async ([, files, reason]) => {
    const { verdict } = await diverge(renamed(files(await configuredRegistry())));

    expect(outlineOf(verdict)).toEqual(WARNING);
    expect(verdict.unchecked).toMatchObject([{ reason: expect.stringMatching(reason) }]);
  });

  test.for([
    ["index.d.ts", [{ reason: expect.stringMatching(/`shape-core@1.0.0` are patched/) }]],
    ["index.js", []],
  ])("a patch to %s is listed if it bears on types", async ([file, unchecked]) => {
    const patch = { "patches/shape-core+1.0.0.patch": `--- a/${file}\n+++ b/${file}\n` };

    const { verdict } = await diverge(renamed({ ...withCore({})(await configuredRegistry()), ...patch }));

    expect(outlineOf(verdict)).toEqual(CONFLICT);
    expect(verdict.unchecked).toMatchObject(unchecked);
  });

  test("a lock file that cannot be read is not taken for the removal of a hoisted package", async () => {
    const files = withCore({})(await configuredRegistry());

    const { verdict } = await diverge({
      base: project({ ...files, "package.json": "{}" }),
      target: { "package-lock.json": "{" },
      head: { "use.ts": 'import {} from "shape-core";\n' },
    });

    expect(verdict).toMatchObject({ findings: [], unchecked: [{ reason: expect.stringContaining("cannot be read") }] });
  });

  test("a wrong hash blocks, but not the branch that mends it", async () => {
    const registry = await configuredRegistry();
    const edits = renamed(withCore({ integrity: "sha512-AAAA" })(registry));

    const wrong = await diverge(edits);
    const mended = await diverge({ ...edits, head: withCore({})(registry) });

    expect(wrong.verdict.findings).toMatchObject([
      { severity: "block", message: expect.stringMatching(/`shape-core@1.0.0` does not match the hash/) },
    ]);
    expect(mended.verdict.findings).toEqual([]);
  });

  test("nor does a wrong hash that the branch once took in", async () => {
    const registry = await configuredRegistry();
    const edits = renamed(withCore({ integrity: "sha512-AAAA" })(registry));
    const { tree } = await branched({ ...edits, target: { "order.ts": ["  total", "  tip: number(),\n  total"] } });
    await tree.switchTo("task");
    await tree.git("merge", "--no-edit", "main");
    await tree.commit(withCore({})(registry));

    expect((await verdictIn(tree)).findings).toEqual([]);
  });

  test("a cache that is too small for a package says so", async () => {
    const large = (await configuredRegistry()).publish("large@1.0.0", { "index.d.ts": " ".repeat(2 * 1024 ** 2) });
    vi.stubEnv("GUARD_CACHE_GB", "0.001");

    const { verdict } = await diverge({
      base: project(locking(large)),
      target: {},
      head: { "a.ts": 'import "large";\n' },
    });

    expect(verdict.findings).toMatchObject([{ message: expect.stringContaining("Raise GUARD_CACHE_GB") }]);
  });

  test("an outage leaves the verdict incomplete, for as long as it lasts", async () => {
    const registry = await configuredRegistry();
    registry.isDown = true;

    const { tree, verdict } = await diverge(renamed(withCore({})(registry)));
    registry.isDown = false;

    expect(verdict).toMatchObject({ outcome: "blocked", findings: [{ rule: "analysis-incomplete" }] });
    expect(outlineOf(await verdictIn(tree))).toEqual(CONFLICT);
  });
});

describe("Prisma", () => {
  const model = "model User {\n  id       Int    @id\n  nickname String\n}\n";
  const schemaOf = (generator: string, datasource = "") =>
    lines("generator client {", generator, "}", "datasource db {", '  provider = "postgresql"', datasource, "}");
  const modern = schemaOf('provider = "prisma-client"\noutput = "../generated"');

  async function prismaProject(version: string, files: Edits) {
    const runtime = await readFile("node_modules/@prisma/client/runtime/client.d.ts", "utf8");
    const client = { "index.d.ts": 'export * from ".prisma/client/default";', "runtime/client.d.ts": runtime };
    const locked = (await configuredRegistry()).publish(`@prisma/client@${version}`, client);
    return project({ ...locking(locked), ...files }, { lib: ["es2022"], skipLibCheck: true });
  }

  const greet = (module: string) => ({
    "greet.ts": lines(
      `import type { PrismaClient } from "${module}";`,
      "export const greet = async (db: PrismaClient) => (await db.user.findFirstOrThrow()).nickname;",
    ),
  });

  test.for<[string, string, string, string, number]>([
    ["its own folder", "7.0.0", modern, "./generated/client", 0],
    ["the package", "7.0.0", schemaOf('provider = "prisma-client-js"'), "@prisma/client", 0],
    ["an older package", "5.0.0", schemaOf('provider = "prisma-client-js"', 'url = env("URL")'), "@prisma/client", 1],
  ])("blocks the use of a renamed field, with the client in %s", async ([, version, schema, module, unchecked]) => {
    const { verdict, cause } = await diverge({
      base: await prismaProject(version, { "prisma/schema.prisma": schema, "prisma/models/user.prisma": model }),
      target: { "prisma/models/user.prisma": ["nickname", "handle"] },
      head: greet(module),
    });

    expect(verdict.findings).toMatchObject([{ rule: "type-conflict", path: "greet.ts", causes: [{ commit: cause }] }]);
    expect(verdict.unchecked).toHaveLength(unchecked);
  });

  test("blocks a field that both sides add, since no client can then be generated", async () => {
    const { verdict, cause } = await diverge({
      base: await prismaProject("7.0.0", { "prisma/schema.prisma": modern + model }),
      target: { "prisma/schema.prisma": ["  id ", "  age Int\n  id "] },
      head: { "prisma/schema.prisma": ["String\n", "String\n  age Int?\n"] },
    });

    expect(verdict.findings).toMatchObject([
      {
        ...{ rule: "type-conflict", severity: "block", path: "prisma/schema.prisma", line: 13 },
        message: expect.stringContaining('"age" is already defined'),
        causes: [{ commit: cause }],
      },
    ]);
  });

  test("runs no generator that a schema names, and writes nothing to its output", async () => {
    const mark = join(await scratchFolder(), "mark");
    const others = lines(
      "generator a {",
      `provider = "touch ${mark}"`,
      "}",
      "generator b {",
      'provider = "prisma-client"',
      `output = "${mark}"`,
      "}",
    );

    const { verdict } = await diverge({
      base: await prismaProject("7.0.0", { "prisma/schema.prisma": modern + others + model }),
      target: {},
      head: greet("./generated/client"),
    });

    expect(verdict).toMatchObject({ findings: [], unchecked: [] });
    expect(existsSync(mark)).toBe(false);
  });

  test("lists a schema that is not valid", async () => {
    const files = { "prisma/schema.prisma": `${modern}model {`, ".gitignore": "generated\n" };

    const { verdict } = await diverge({
      base: await prismaProject("7.0.0", files),
      target: {},
      head: greet("./generated/client"),
    });

    expect(verdict).toMatchObject({
      findings: [],
      unchecked: [{ path: "greet.ts" }, { path: "prisma/schema.prisma" }],
    });
  });
});
