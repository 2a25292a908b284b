import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { diverge } from "../support/diverge.js";
import { findingsOf, outlineOf, project, tsconfig } from "../support/typescript.js";
import { type Edits, lines } from "../support/work-tree.js";

const fare = "export function fare(stops: number): number { return stops; }\n";
const manifest = (fields: object) => JSON.stringify(fields);
const callerOf = (module: string) => lines(`import { fare } from "${module}";`, "fare(2);");

interface Layout {
  files: Edits;
  definition: string;
  caller: string;
  module: string;
}

const workspace = { "package.json": manifest({ workspaces: ["libs/*", "app"] }), "app/tsconfig.json": tsconfig() };
const inWorkspace = { definition: "libs/fares/src/index.ts", caller: "app/main.ts", module: "@bus/fares" };
const flat = { definition: "src/fare.ts", caller: "src/main.ts", module: "./fare" };

const LAYOUTS: Record<string, Layout> = {
  "no tsconfig": { ...flat, files: {} },
  "a config with a byte order mark, comments and CRLF": {
    ...flat,
    module: "~/fare",
    files: {
      "tsconfig.json": '\uFEFF{\r\n/* a */ "compilerOptions": {"lib": ["es5"], "paths": {"~/*": ["./src/*"],}}\r\n}',
    },
  },
  "paths in an extended config of any name": {
    ...flat,
    module: "@/fare",
    files: {
      "config/shared.json": tsconfig({ paths: { "@/*": ["../src/*"] } }),
      "tsconfig.json": manifest({ extends: "./config/shared.json" }),
    },
  },
  "a base URL": { ...flat, module: "fare", files: project({}, { baseUrl: "src" }) },
  "Node's own resolution": {
    ...flat,
    module: "#fare",
    files: project(
      { "package.json": manifest({ type: "module", imports: { "#fare": "./dist/fare.js" } }) },
      { module: "nodenext", outDir: "dist", rootDir: "src" },
    ),
  },
  "references to configs of any name": {
    ...flat,
    files: { "tsconfig.json": manifest({ files: [], references: [{ path: "web.json" }] }), "web.json": tsconfig() },
  },
  "a second config for tests": {
    definition: "src/fare.ts",
    caller: "test/fare.ts",
    module: "../src/fare",
    files: {
      "tsconfig.json": tsconfig({}, { include: ["src"] }),
      "tsconfig.test.json": tsconfig({}, { include: ["test"] }),
    },
  },
  "a file that is only imported": {
    ...flat,
    files: { "tsconfig.json": tsconfig({}, { files: ["start.ts"] }), "start.ts": 'import "./src/main";\n' },
  },
  "checked JavaScript": { ...flat, caller: "src/main.js", files: project({}, { allowJs: true, checkJs: true }) },
  "an npm workspace with `main` in an uncommitted folder": {
    ...inWorkspace,
    files: { ...workspace, "libs/fares/package.json": manifest({ name: "@bus/fares", main: "build/cjs/index.js" }) },
  },
  "a pnpm workspace with patterns in `exports`, and a shared config": {
    definition: "libs/fares/code/city.ts",
    caller: "app/main.ts",
    module: "@bus/fares/city",
    files: {
      "pnpm-workspace.yaml": "packages:\n  - 'libs/**'\n  - app\n",
      "libs/config/package.json": manifest({ name: "@bus/config" }),
      "libs/config/base.json": tsconfig(),
      "libs/fares/package.json": manifest({ name: "@bus/fares", exports: { "./*": { import: "./target/*.js" } } }),
      "libs/fares/tsconfig.json": tsconfig({ rootDir: "code", outDir: "target" }),
      "app/tsconfig.json": manifest({ extends: "@bus/config/base.json" }),
    },
  },
};

test.each(Object.entries(LAYOUTS))("finds a conflict with %s", async (_, { files, definition, caller, module }) => {
  const { verdict } = await diverge({
    base: { ...files, [definition]: fare },
    target: { [definition]: ["stops: number", "stops: number, zone: 1"] },
    head: { [caller]: callerOf(module) },
  });

  expect(outlineOf(verdict)).toEqual([`type-conflict ${caller}:2 fare`]);
  expect(verdict.unchecked).toEqual([]);
});

test.each<[string, Edits, Edits, Edits]>([
  [
    "a component's props",
    { "sign.tsx": "export function Sign(props: { text: string }) { return <b />; }\n" },
    { "sign.tsx": ["text", "label"] },
    { "use.tsx": lines('import { Sign } from "./sign";', '<Sign text="Stop" />;') },
  ],
  [
    "a declared module",
    { "gps.d.ts": 'declare module "gps" { export function locate(): number; }\n' },
    { "gps.d.ts": ["number", "string"] },
    { "use.tsx": lines('import { locate } from "gps";', "locate().toFixed();") },
  ],
  [
    "a JSON file's keys",
    { "words.json": '{ "stop": "Stop" }\n' },
    { "words.json": ['"stop"', '"halt"'] },
    { "use.tsx": lines('import words from "./words.json";', "words.stop;") },
  ],
  [
    "a JSDoc type in CommonJS",
    { "old.js": "/** @param {number} stops */\nexports.fare = function (stops) {};\n" },
    { "old.js": ["number", "string"] },
    { "use.tsx": callerOf("./old") },
  ],
])("follows a change to %s", async (_, files, target, head) => {
  const { verdict, cause } = await diverge({ base: project(files, { jsx: "preserve", allowJs: true }), target, head });

  expect(findingsOf(verdict, "type-conflict")).toMatchObject([
    { path: "use.tsx", line: 2, causes: [{ commit: cause }] },
  ]);
});

test("checks each package by its own config, and an older compiler by its own defaults", async () => {
  const use = lines('import { fare } from "../fare";', "fare(2).toFixed();");
  const { verdict } = await diverge({
    base: {
      "fare.ts": fare,
      "new/tsconfig.json": tsconfig(),
      "lax/tsconfig.json": tsconfig({ strict: false }),
      "old/tsconfig.json": tsconfig({ strict: undefined }),
      "old/package.json": manifest({ devDependencies: { typescript: "^5.4.0" } }),
    },
    target: { "fare.ts": ["): number", "): number | undefined"] },
    head: { "new/use.ts": use, "lax/use.ts": use, "old/use.ts": use },
  });

  expect(verdict.findings).toMatchObject([{ rule: "type-conflict", path: "new/use.ts", alsoAt: undefined }]);
});

describe("with no dependency installed", () => {
  const installed = { "package.json": manifest({ dependencies: { wheels: "1" } }) };
  const bus = lines(
    'import { Vehicle } from "wheels";',
    "export class Bus extends Vehicle {",
    "  honk(): void {}",
    "}",
  );
  const honks = { "use.tsx": lines('import { Bus } from "./bus";', "new Bus().honk();") };

  test.each<[string, Edits, Edits, Edits]>([
    [
      "a member that a new base may provide",
      { "bus.ts": "export class Bus { honk(): void {} }\n" },
      { "bus.ts": bus.replace("  honk(): void {}", "") },
      honks,
    ],
    [
      "arguments that a new base's constructor may take",
      { "bus.ts": "export class Bus { constructor(seats: number) {} }\n" },
      { "bus.ts": bus },
      { "use.tsx": lines('import { Bus } from "./bus";', "new Bus(40);") },
    ],
    [
      "a callback whose type now comes from a package",
      { "bus.ts": "export function onStop(listener: (name: string) => void): void {}\n" },
      { "bus.ts": 'export { onStop } from "wheels";\n' },
      { "use.tsx": lines('import { onStop } from "./bus";', "onStop((name) => name);") },
    ],
    [
      "an export that a package now passes on",
      { "bus.ts": "export class Bus { honk(): void {} }\n" },
      { "bus.ts": 'export * from "wheels";\n' },
      honks,
    ],
    [
      "a test runner's names turned into globals",
      { "use.tsx": lines('import { check } from "wheels";', "export {};", "check(1);", "// end") },
      { "use.tsx": ['import { check } from "wheels";\n', ""] },
      { "use.tsx": ["// end", "check(2);"] },
    ],
    [
      "children and a key given to a component",
      { "bus.tsx": "export function Bus(props: any) { return <p />; }\n" },
      { "bus.tsx": ["any", "{ children: string }"] },
      { "use.tsx": lines('import { Bus } from "./bus";', '<Bus key="1">Line 7</Bus>;') },
    ],
  ])("does not block %s", async (_, files, target, head) => {
    const { verdict } = await diverge({ base: project({ ...installed, ...files }, { jsx: "preserve" }), target, head });

    expect(verdict.outcome).toBe("clear");
  });

  test("lists as unchecked a use whose type now comes from a package", async () => {
    const { verdict } = await diverge({
      base: project({ ...installed, "bus.ts": 'export type Part = "door";\n' }),
      target: { "bus.ts": lines('import type { Vehicle } from "wheels";', "export type Part = keyof Vehicle;") },
      head: {
        "use.ts": lines('import type { Part } from "./bus";', "export const name = (part: Part): string => part;"),
      },
    });

    expect(verdict).toMatchObject({
      outcome: "clear",
      unchecked: [
        { path: "package.json", reason: expect.stringMatching(/No lock file.*`wheels`/) },
        { path: "use.ts", reason: expect.stringContaining("`Part`") },
      ],
    });
  });

  test("still blocks a member taken from a class whose base is unknown", async () => {
    const base = project({ ...installed, "bus.ts": bus });
    const { verdict } = await diverge({ base, target: { "bus.ts": ["honk", "beep"] }, head: honks });

    expect(outlineOf(verdict)).toEqual(["type-conflict use.tsx:2 Bus.honk"]);
  });
});

describe("lists as unchecked", () => {
  const target: Edits = { "src/fare.ts": ["stops: number", "stops: number, zone: 1"] };
  const head = { "src/main.ts": callerOf("./fare") };

  test.each([
    ["that extends a package", tsconfig({}, { extends: "@tsconfig/strictest" })],
    ["that is not JSON", '{ "compilerOptions": { "lib": ["es5"] '],
  ])("a config %s, and checks with what it could read", async (_, config) => {
    const { verdict } = await diverge({ base: { "tsconfig.json": config, "src/fare.ts": fare }, target, head });

    expect(verdict.unchecked).toMatchObject([{ path: "tsconfig.json" }]);
    expect(verdict.outcome).toBe("blocked");
  });

  test("a file over the size limit, whose importers are not blamed", async () => {
    const huge = `export const fare = 1;\n//${"-".repeat(5 * 1024 ** 2)}\n`;
    const { verdict } = await diverge({
      base: project({ "src/fare.ts": fare }),
      target: { "src/fare.ts": huge },
      head,
    });

    expect(verdict).toMatchObject({
      findings: [],
      unchecked: [{ path: "src/fare.ts", reason: expect.stringContaining("5 MB") }],
    });
  });

  test("an import of a workspace package whose source cannot be found", async () => {
    const base = {
      ...workspace,
      "libs/fares/package.json": manifest({ name: "@bus/fares", types: "dist/bundle.d.ts" }),
      "libs/fares/src/fare.ts": fare,
    };
    const { verdict } = await diverge({
      base,
      target: { "libs/fares/src/fare.ts": ["fare", "price"] },
      head: { "app/main.ts": callerOf("@bus/fares") },
    });

    expect(verdict.unchecked).toMatchObject([{ path: "app/main.ts", reason: expect.stringContaining("@bus/fares") }]);
  });

  test("a file that no config includes, and warns there", async () => {
    const base = { "tsconfig.json": tsconfig({}, { exclude: ["src/main.ts"] }), "src/fare.ts": fare };
    const { verdict } = await diverge({ base, target, head });

    expect(verdict.unchecked).toMatchObject([{ path: "src/main.ts" }]);
    expect(outlineOf(verdict)).toEqual(["inferred-dependency src/main.ts:2 fare"]);
  });
});

test("reads past a bundle that nests deeper than the stack", async () => {
  const { verdict } = await diverge({
    base: project({ "fare.ts": fare }),
    target: { "fare.ts": ["fare", "price"], "bundle.js": `exports.sum = ${"1+".repeat(50_000)}1;` },
    head: { "main.ts": callerOf("./fare") },
  });

  expect(outlineOf(verdict)).toEqual(["type-conflict main.ts:1 fare"]);
});

test("loads the compiler only when the branch changed source", async () => {
  const base = project({ "fare.ts": fare });
  const { tree } = await diverge({ base, target: { "main.ts": callerOf("./fare") }, head: { "notes.md": "Notes.\n" } });
  const script = `
    import { createRequire } from "node:module";
    const { check } = await import("./dist/guard/observe/check.js");
    const { analyse } = await import("./dist/analysis/analyse.js");
    const judge = async (question) => (await analyse(question)).verdict;
    await check({ repo: process.argv[1], head: "task", target: "main" }, judge);
    console.log(Object.keys(createRequire(process.cwd() + "/").cache).some((path) => path.includes("ts-morph")));`;
  const args = ["--input-type=module", "--eval", script, tree.path];
  const isLoaded = async () => JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);

  expect(await isLoaded()).toBe(false);
  await tree.switchTo("task");
  await tree.commit({ "fare.ts": ["return stops", "return 1"] });
  expect(await isLoaded()).toBe(true);
});
