import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { applyRules } from "../../src/analysis/apply-rules.js";
import type { Rule } from "../../src/analysis/rule.js";
import { errorsIn } from "../../src/analysis/typescript/checker.js";
import { NATIVE_LIMITS, stopNativeCompiler } from "../../src/analysis/typescript/native-process.js";
import { readSides, type Sides } from "../../src/analysis/typescript/sides.js";
import { check } from "../../src/guard/observe/check.js";
import { branched, type Divergence, diverge } from "../support/diverge.js";
import { project, tsconfig } from "../support/typescript.js";
import { type Edits, lines, scratchFolder } from "../support/work-tree.js";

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

async function errorsOf(base: Edits) {
  const { merged } = await sidesOf({ base, target: {}, head: {} });
  return errorsIn(merged, [...merged.outlines.keys()], "imports");
}

/** For the next compiler that starts. */
function limitTo(limits: Partial<typeof NATIVE_LIMITS>) {
  const usual = { ...NATIVE_LIMITS };
  stopNativeCompiler();
  Object.assign(NATIVE_LIMITS, limits);
  onTestFinished(() => {
    stopNativeCompiler();
    Object.assign(NATIVE_LIMITS, usual);
  });
}

/** False also for a process that has ended and waits to be reaped. */
function isCompiler(pid: string) {
  return readFile(`/proc/${pid}/cmdline`, "utf8").then(
    (command) => command.includes("--api"),
    () => false,
  );
}

test("places an error after characters of several bytes", async () => {
  const text = lines(
    "declare function fare(stops: string): void;",
    `/* ${"é🚌".repeat(20)} */`,
    "fare(1);",
    "fare(null);",
  );

  expect(await errorsOf(project({ "a.ts": text }))).toMatchObject([
    { span: "1", line: 3 },
    { span: "null", line: 4 },
  ]);
});

test("TypeScript 6 takes what the native compiler reads otherwise", async () => {
  const errors = await errorsOf({
    ...project(
      { "script.js": "/** @constructor */\nfunction Bus() { this.seats = 1; }\nnew Bus().seats.length;\n" },
      { allowJs: true, checkJs: true },
    ),
    "es5/tsconfig.json": tsconfig({ target: "es5", lib: ["es2015"] }),
    "es5/a.ts": "export const all = [...new Set([1])];\n",
  });

  expect(errors.map(({ path, code }) => `${path} ${code}`).toSorted()).toEqual(["es5/a.ts 2802", "script.js 2339"]);
});

test("reads the tree's own type roots, and neither reads nor writes the disk", async () => {
  const outside = await scratchFolder();
  await writeFile(join(outside, "index.d.ts"), "declare const ON_DISK: 1;\n");
  const options = {
    typeRoots: ["types", join(outside, "..")],
    types: ["own", outside],
    generateTrace: join(outside, "trace"),
  };
  const errors = await errorsOf({
    "tsconfig.json": tsconfig(options, { include: ["a.ts"] }),
    "types/own/index.d.ts": "declare const IN_TREE: 1;\n",
    "a.ts": lines(`/// <reference path="${outside}/index.d.ts" />`, "export const a = IN_TREE + ON_DISK;"),
  });

  expect(errors.map(({ span }) => span)).toEqual([`${outside}/index.d.ts`, "ON_DISK"]);
  expect(await readdir(outside)).toEqual(["index.d.ts"]);
});

const STOPPED = {
  outcome: "blocked",
  findings: [{ rule: "analysis-incomplete", message: expect.stringMatching(/compiler stopped.*`type-conflict`/) }],
};

test("past its limit of time, the verdict is incomplete", async () => {
  // Each line compares two large unions, member by member.
  const slow = Array.from(
    { length: 2000 },
    (_, n) => `export type T${n} = Exclude<\`${n}\${D}\${D}\${D}\${D}\`, \`\${string}1\`>;`,
  );
  const head = { "slow.ts": lines("type D = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;", ...slow) };
  limitTo({ memoryMb: 8000, cpuSeconds: 1 });

  expect((await diverge({ base: project({}), target: {}, head })).verdict).toMatchObject(STOPPED);
});

// Only Linux holds a process's mapped memory to this limit.
test.runIf(process.platform === "linux")("past its limit of memory, the verdict is incomplete", async () => {
  const edits = { base: project({}, { lib: ["esnext", "dom"] }), target: {}, head: { "a.ts": "export {};\n" } };
  expect((await diverge(edits)).verdict.findings).toEqual([]);

  limitTo({ memoryMb: 20 });

  expect((await diverge({ ...edits, head: { "b.ts": "export {};\n" } })).verdict).toMatchObject(STOPPED);
});

test.runIf(process.platform === "linux").for([
  ["throws", 'throw new Error("failed")'],
  ["is killed", 'process.kill(process.pid, "SIGKILL")'],
])("leaves no process behind when its worker %s", async ([, ending]) => {
  const script = `
    import { readFileSync, writeSync } from "node:fs";
    import { withNativeProgram } from "./dist/analysis/typescript/native-process.js";
    try {
      withNativeProgram({ rootFiles: [], compilerOptions: {}, resolutions: [] }, () => {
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
