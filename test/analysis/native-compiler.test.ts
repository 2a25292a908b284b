import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { applyRules } from "../../src/analysis/apply-rules.js";
import type { Rule } from "../../src/analysis/rule.js";
import type { Request } from "../../src/analysis/typescript/errors.js";
import { nativeFinder } from "../../src/analysis/typescript/native-errors.js";
import { NATIVE_LIMITS, withNativeCompiler } from "../../src/analysis/typescript/native-process.js";
import { screened } from "../../src/analysis/typescript/screen.js";
import { readSides, type Sides } from "../../src/analysis/typescript/sides.js";
import { check } from "../../src/guard/check.js";
import { branched, type Divergence } from "../support/diverge.js";
import { project, tsconfig } from "../support/typescript.js";
import { type Edits, lines, scratchFolder } from "../support/work-tree.js";

const long = { "long.ts": `export function long(): void {${"\n".repeat(2000)}}\n` };

async function sidesOf(edits: Divergence) {
  const { tree } = await branched(edits);
  let sides: Sides | undefined;
  const reader: Rule = {
    name: "type-conflict",
    async check(merge) {
      sides = await readSides(merge);
      return { observations: [] };
    },
  };
  await check(
    { repo: tree.path, head: "task", target: "main" },
    async (it) => (await applyRules([reader], it)).verdict,
  );
  return sides as Sides;
}

function treeOf(base: Edits) {
  return sidesOf({ base: { ...long, ...base }, target: {}, head: {} });
}

/** The files that are left for TypeScript 6, out of all. */
function leftOf(sides: Sides, limits = NATIVE_LIMITS) {
  const request: Request = new Map([...sides.merged.outlines.keys()].map((path) => [path, "whole"]));
  return [...screened(request, sides, limits).keys()].toSorted();
}

/** False also for a process that has ended and waits to be reaped. */
function isCompiler(pid: string) {
  return readFile(`/proc/${pid}/cmdline`, "utf8").then(
    (command) => command.includes("--api"),
    () => false,
  );
}

test("clears what is sound, inherited or only short of a package, and leaves each new error", async () => {
  const uses = (names: string, code: string) => lines(`import { ${names} } from "./bus";`, code);
  const sides = await sidesOf({
    base: project({
      ...long,
      "package.json": JSON.stringify({ dependencies: { wheels: "1" } }),
      "bus.ts": lines(
        'import { Vehicle } from "wheels";',
        "export class Bus extends Vehicle { honk(): void {} }",
        "export class Stop { name = 1; }",
        "export function fare(stops: number): void {}",
        "export function next(): { late: 1 } { return { late: 1 }; }",
      ),
      "gps.d.ts": 'declare module "gps" {}\n',
      "globals.d.ts": "declare const DEPOT: 1;\n",
      "gone.ts": "export {};\n",
    }),
    target: {
      "bus.ts": lines(
        'import { Vehicle } from "wheels";',
        "export class Bus extends Vehicle { beep(): void {} }",
        "export class Stop { name = 1; }",
        "export function fare(stops: string): void {}",
        "export function next(): Stop { return new Stop(); }",
      ),
      "gps.d.ts": null,
      "globals.d.ts": null,
      "gone.ts": null,
      "inherited-from-target.ts": uses("fare", "fare(1);"),
    },
    head: {
      "inherited-from-head.ts": "export const count: number = 'é';\n",
      "short-of-packages.ts": uses("Bus", 'import "./bus.css";\ndescribe((it) => new Bus().wheels);'),
      "new-argument.ts": uses("fare", `/* ${"é🚌".repeat(20)} */\nfare(1);\nfare(null);`),
      "new-global.ts": "export const depot = DEPOT;\n",
      "new-member-of-open-class.ts": uses("Bus", "new Bus().honk();"),
      "new-member-of-other-class.ts": uses("next", "next().late;"),
      "new-module-declared.ts": 'import {} from "gps";\n',
      "new-module.ts": 'import {} from "./gone";\n',
    },
  });

  expect(leftOf(sides)).toEqual([...sides.merged.outlines.keys()].filter((path) => path.startsWith("new-")).toSorted());
  const errors = withNativeCompiler((api) => nativeFinder(api)(sides.merged, ["new-argument.ts"]));
  expect(errors.map(({ span }) => span)).toEqual(["1", "null"]);
});

test("leaves what the two compilers may read differently, and all of a small request", async () => {
  const sound = "export const a = 1;\n";
  const sides = await treeOf({
    ...project({ "script.js": sound }, { allowJs: true, checkJs: true }),
    "es5/tsconfig.json": tsconfig({ target: "es5" }),
    "es5/a.ts": sound,
    "node10/tsconfig.json": tsconfig({ module: "commonjs", moduleResolution: "node10", moduleDetection: "legacy" }),
    "node10/a.ts": sound,
    "own-jsx/tsconfig.json": tsconfig({ jsx: "react-jsx", jsxImportSource: "." }),
    "own-jsx/jsx-runtime.ts": sound,
    "own-jsx/a.tsx": sound,
  });

  expect(leftOf(sides)).toEqual(["es5/a.ts", "own-jsx/a.tsx", "script.js"]);
  expect([...screened(new Map([["node10/a.ts", "whole"]]), sides).keys()]).toEqual(["node10/a.ts"]);
});

test("reads the tree's own type roots, and neither reads nor writes the disk", async () => {
  const outside = await scratchFolder();
  await writeFile(join(outside, "index.d.ts"), "declare const ON_DISK: 1;\n");
  const options = {
    typeRoots: ["types", join(outside, "..")],
    types: ["own", outside],
    generateTrace: join(outside, "trace"),
  };
  const { merged } = await treeOf({
    "tsconfig.json": tsconfig(options, { include: ["a.ts"] }),
    "types/own/index.d.ts": "declare const IN_TREE: 1;\n",
    "a.ts": lines(`/// <reference path="${outside}/index.d.ts" />`, "export const a = IN_TREE + ON_DISK;"),
  });

  const errors = withNativeCompiler((api) => nativeFinder(api)(merged, ["a.ts"]));
  expect(errors.map(({ span }) => span)).toEqual([`${outside}/index.d.ts`, "ON_DISK"]);
  expect(await readdir(outside)).toEqual(["index.d.ts"]);
});

test("clears nothing past its limit of time", async () => {
  // Each line compares two large unions, member by member.
  const slow = Array.from(
    { length: 400 },
    (_, n) => `export type T${n} = Exclude<\`${n}\${D}\${D}\${D}\${D}\`, \`\${string}1\`>;`,
  );
  const sides = await treeOf(project({ "slow.ts": lines("type D = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;", ...slow) }));

  expect(leftOf(sides, { memoryMb: 8000, cpuSeconds: 1 })).toEqual(["long.ts", "slow.ts"]);
});

// Only Linux holds a process's mapped memory to this limit.
test.runIf(process.platform === "linux")("clears nothing past its limit of memory", async () => {
  const sides = await treeOf(project({}, { lib: ["esnext", "dom"] }));

  expect(leftOf(sides)).toEqual([]);
  expect(leftOf(sides, { ...NATIVE_LIMITS, memoryMb: 20 })).toEqual(["long.ts"]);
});

test.runIf(process.platform === "linux").for([
  ["throws", 'throw new Error("failed")'],
  ["is killed", 'process.kill(process.pid, "SIGKILL")'],
])("leaves no process behind when its worker %s", async ([, ending]) => {
  const script = `
    import { readFileSync, writeSync } from "node:fs";
    import { withNativeCompiler } from "./dist/analysis/typescript/native-process.js";
    try {
      withNativeCompiler((api) => {
        api.createSnapshot();
        writeSync(1, readFileSync("/proc/thread-self/children"));
        ${ending};
      });
    } catch {
      process.stdin.resume();
    }`;
  const worker = spawn(process.execPath, ["--input-type=module", "--eval", script]);
  onTestFinished(() => void worker.kill());
  const pid = String(await once(worker.stdout, "data")).trim();

  expect(pid).toMatch(/^\d+$/);
  await expect.poll(() => isCompiler(pid)).toBe(false);
});
