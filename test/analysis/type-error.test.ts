import { describe, expect, test } from "vitest";
import { branched, diverge, verdictIn } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";
import { configuredRegistry, locking, publishShapes, SCHEMA } from "../support/registry.js";
import { project, tsconfig } from "../support/typescript.js";
import { type Edits, lines } from "../support/work-tree.js";

const wrong = 'export const count: number = "one";\n';
const fares = lines("export interface Fare { stops: number }", "export function price(fare: Fare): void {}");
const caller = lines('import { price } from "./fares";', "price({ stops: 1 });");

async function own(base: Edits, head: Edits) {
  return outlineOf((await diverge({ base, target: {}, head })).verdict);
}

test("blocks an error that the branch brings, and says what to do", async () => {
  const { verdict } = await diverge({
    base: project({}),
    target: { "other.ts": "export {};\n" },
    head: { "a.ts": wrong },
  });

  expect(verdict.findings).toMatchObject([
    {
      rule: "type-error",
      severity: "block",
      message: expect.stringMatching(/that `main` does not have: TS2322 at `a.ts:1`/),
      next: "Correct the error at `a.ts:1`, and commit.",
      inHead: [{ path: "a.ts", line: 1 }],
    },
  ]);
});

test.for<[string, Edits, string]>([
  ["a new parameter", { "fares.ts": ["fare: Fare", "fare: Fare, zone: 1"] }, "main.ts:2"],
  ["a member that the code never names", { "fares.ts": ["stops: number", "stops: number; zone: 1"] }, "main.ts:2"],
  ["a deleted file", { "fares.ts": null }, "main.ts:1"],
  ["a stricter config", { "tsconfig.json": tsconfig({ noUnusedParameters: true }) }, "fares.ts:2"],
  ["a misspelt import", { "new.ts": 'import {} from "./fairs";\n' }, "new.ts:1"],
  ["a package that nothing declares", { "new.ts": 'import {} from "coins";\n' }, "new.ts:1"],
  ["a misspelt name", { "new.ts": "export const a = cuont;\n" }, "new.ts:1"],
])("blocks %s", async ([, head, place]) => {
  expect(await own(project({ "fares.ts": fares, "main.ts": caller }), head)).toEqual([`block type-error ${place}`]);
});

test.for<[string, Edits]>([
  ["moves its line", { "a.ts": `// Counts.\n${wrong}` }],
  ["renames its file", { "a.ts": null, "b.ts": wrong }],
  ["moves its code", { "a.ts": "export {};\n", "b.ts": wrong }],
  ["renames what holds it", { "a.ts": ["count", "total"] }],
])("passes a branch that only %s, of an error that the target has", async ([, head]) => {
  expect(await own(project({ "a.ts": wrong }), head)).toEqual([]);
});

test("passes a branch that renames what an error of the target's points at", async () => {
  const base = project({ "a.ts": "export function pay(fare) {}\n" });

  expect(await own(base, { "a.ts": ["fare", "_fare"] })).toEqual([]);
});

describe("`@ts-expect-error`", () => {
  test("that is not needed blocks", async () => {
    expect(await own(project({}), { "a.ts": lines("// @ts-expect-error", "export {};") })).toEqual([
      "block type-error a.ts:1",
    ]);
  });

  test.for([
    ["@ts-expect-error", ["warn", "warn"]],
    ["@ts-ignore", ["warn"]],
    ["No comment.", ["block"]],
  ])("a call that fits no overload only warns if a comment may silence it: %s", async ([comment, severities]) => {
    const overloads = ["declare function pay(a: 1, b: 1): void;", "declare function pay(a: 2, b: 2): void;"];
    const code = lines(...overloads, `// ${comment}`, "pay(", "  1,", "  2,", ");", "export {};");

    expect((await own(project({}), { "a.ts": code })).map((one) => one.split(" ")[0])).toEqual(severities);
  });

  test("is needed for `import()` under TypeScript 5's default modules", async () => {
    const base = {
      "package.json": '{ "devDependencies": { "typescript": "^5.9.0" } }',
      "tsconfig.json": tsconfig({ target: "es2022", lib: ["es2015"], module: undefined, moduleResolution: "bundler" }),
    };

    expect(await own(base, { "a.ts": lines("// @ts-expect-error", 'export const a = import("./a");') })).toEqual([]);
  });
});

describe("where something is unknown", () => {
  const manifest = { "package.json": '{ "dependencies": { "wheels": "1", "@types/depot": "1" } }' };
  const through = { "via.ts": 'export { wheel } from "wheels";\n' };
  const ignored = { ".gitignore": "generated\nenv.d.ts\n" };

  test.for<[string, Edits, string?]>([
    ["a package, at any depth", project({ ...manifest, ...through }), 'import {} from "./via";'],
    ["a package of globals", project(manifest, { types: ["depot"] })],
    ["the config's base", { "tsconfig.json": tsconfig({}, { extends: "@bus/config" }) }],
    ["the config", { "other.ts": "" }],
    ["generated code", project(ignored), 'import {} from "./generated/api";'],
    [
      "what the target imports and lacks too",
      project({ "b.ts": 'import {} from "./api";' }),
      'import {} from "./api";',
    ],
  ])("only warns: %s", async ([, base, code = ""]) => {
    expect(await own(base, { "a.ts": lines(code, wrong) })).toEqual(["warn type-error a.ts:2"]);
  });

  test("lists what is unknown in more files than it names", async () => {
    const head = Object.fromEntries(Array.from({ length: 32 }, (_, n) => [`a${n}.ts`, `import {} from "./${n}.vue";`]));

    const { unchecked } = (await diverge({ base: project({}), target: {}, head })).verdict;

    expect(unchecked.flatMap(({ reason }) => reason.match(/\d+\.vue/g))).toHaveLength(32);
    expect(unchecked).toHaveLength(31);
  });

  test("says nothing of what the unknown explains", async () => {
    const code = lines('import { wheel } from "wheels";', 'import "./a.css";', "describe(wheel((it) => it));");

    expect(await own(project(manifest), { "a.ts": code })).toEqual([]);
  });

  test("with globals that are generated, a missing name warns and a plain error blocks", async () => {
    const head = { "a.ts": lines('import logo from "./logo.png";', "export const page = PAGE;", wrong) };

    expect(await own(project(ignored), head)).toEqual(["block type-error a.ts:3", "warn type-error a.ts:2"]);
  });
});

test("a module that is only loaded, and that a framework provides, leaves the file known", async () => {
  expect(await own(project({}), { "a.ts": lines('import "server-only";', wrong) })).toEqual([
    "block type-error a.ts:2",
  ]);
});

test.for([
  ["blocks", "", "block"],
  ["only warns where a generated file may declare it", "env.d.ts\n", "warn"],
])("an import of a package that has no types %s", async ([, ignored, severity]) => {
  const plain = (await configuredRegistry()).publish("plain@1.0.0", { "index.js": "exports.a = 1;" });
  const base = project({ ...locking(plain), ".gitignore": ignored });

  expect(await own(base, { "a.ts": 'import { a } from "plain";\n' })).toEqual([`${severity} type-error a.ts:1`]);
});

test("an error in an example only warns, unless the main config includes it", async () => {
  const base = project({ "examples/own/tsconfig.json": tsconfig({ noUnusedLocals: true }) });

  expect(await own(base, { "examples/own/a.ts": wrong, "examples/b.ts": wrong })).toEqual([
    "block type-error examples/b.ts:1",
    "warn type-error examples/own/a.ts:1",
  ]);
});

test.for<[string, Edits, string]>([
  ["blocks if the target passes it", {}, "block"],
  ["only warns if the target fails it", { "e2e/old.ts": wrong }, "warn"],
  ["blocks in a package all the same", { "e2e/old.ts": wrong, "e2e/package.json": "{}" }, "block"],
])("an error under a folder's own config %s", async ([, files, severity]) => {
  const base = project({ "e2e/tsconfig.json": tsconfig({ noUnusedLocals: true }), ...files });

  expect(await own(base, { "e2e/new.ts": wrong })).toEqual([`${severity} type-error e2e/new.ts:1`]);
});

test("a clash of two copies of a package only warns under Yarn, which does not say what it hoists", async () => {
  const registry = await configuredRegistry();
  const entries = [1, 2].map((n) => {
    const { integrity } = registry.publish(`coins@${n}.0.0`, { "index.d.ts": "export class Coin { private a; }" });
    const address = `https://registry.invalid/coins/-/coins-${n}.0.0.tgz`;
    return `"v${n}@npm:coins@${n}":\n  version "${n}.0.0"\n  resolved "${address}"\n  integrity ${integrity}`;
  });
  const manifest = JSON.stringify({ dependencies: { v1: "npm:coins@1", v2: "npm:coins@2" } });
  const code = lines('import * as v1 from "v1";', 'import * as v2 from "v2";', "const a: v1.Coin = new v2.Coin();");

  expect(await own(project({ "package.json": manifest, "yarn.lock": lines(...entries) }), { "a.ts": code })).toEqual([
    "warn type-error a.ts:3",
  ]);
});

test("a conflict that the branch has merged in is told once", async () => {
  const { tree } = await branched({
    base: project({ "fares.ts": fares }),
    target: { "fares.ts": ["fare: Fare", "fare: Fare, zone: 1"] },
    head: { "main.ts": caller },
  });
  await tree.switchTo("task");
  await tree.git("merge", "--no-edit", "main");

  expect(outlineOf(await verdictIn(tree))).toEqual(["block type-conflict main.ts:2 #41"]);
});

test("counts the errors past the first twenty", async () => {
  const code = Array.from({ length: 30 }, (_, n) => `export const a${n}: ${n} = -1;`);

  const { verdict } = await diverge({ base: project({}), target: {}, head: { "a.ts": lines(...code) } });

  expect(verdict.findings).toHaveLength(21);
  expect(verdict.findings.at(-1).message).toContain("10 more errors");
});

describe("inferred-dependency, where the compiler has seen all", () => {
  const parses = { "use.ts": lines('import { Order } from "./order";', "Order.parse(1);") };
  const prices = { "use.ts": caller };

  test.for<[string, Edits, Edits, boolean]>([
    [
      "a field of a schema whose type is used",
      { "order.ts": ["  total", "  tip: number(),\n  total"] },
      SCHEMA.head,
      false,
    ],
    ["a field of a schema that is used", { "order.ts": ["  total", "  tip: number(),\n  total"] }, parses, false],
    ["an annotation", { "fares.ts": ["fare: Fare", "fare?: Fare | null"] }, prices, false],
    ["how a field is read", { "order.ts": ["number(),", "object({}),"] }, parses, true],
    ["an annotation and the code", { "fares.ts": ["Fare): void {}", "Fare | null): void { fare; }"] }, prices, true],
  ])("%s", async ([, target, head, warns]) => {
    const locked = locking(...publishShapes(await configuredRegistry()));

    const { verdict } = await diverge({
      base: project({ ...SCHEMA.base, ...locked, "fares.ts": fares }),
      target,
      head,
    });

    expect(verdict.findings.map(({ rule }) => rule)).toEqual(warns ? ["inferred-dependency"] : []);
  });
});
