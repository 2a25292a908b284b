import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { Machine } from "./fixture.js";

const HEAVY = /node_modules\/(probot|ts-morph|@ts-morph|typescript[\w-]*)\//;

// Every Node process that the command starts inherits this. CommonJS modules pass no loader's hook.
const RECORDER = `
import { appendFileSync } from "node:fs";
import Module, { register } from "node:module";
import { isMainThread } from "node:worker_threads";
const note = (name) => appendFileSync(process.env.LOADED, name + "\\n");
export const load = (url, context, next) => (note(url), next(url, context));
if (isMainThread) {
  register(import.meta.url);
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (...args) { return note(args[1]), compile.apply(this, args); };
}`;

test("--help and status --quick load neither the compiler nor Probot, in any process, and hook starts with one small library", async () => {
  const machine = await Machine.create();
  const tree = await machine.worktree("task", { "user.ts": "export function createUser() {}\n" });
  const [recorder, log] = [join(machine.root, "recorder.mjs"), join(machine.root, "loaded")];
  await writeFile(recorder, RECORDER);
  const loadedBy = async (...args: string[]) => {
    await writeFile(log, "");
    const { stdout } = await run(args, {
      cwd: tree.path,
      input: "",
      env: { NODE_OPTIONS: `--import=${recorder}`, LOADED: log },
    });
    return { stdout, heavy: HEAVY.exec(await readFile(log, "utf8"))?.[1] };
  };

  await loadedBy("hook");
  expect(new Set((await readFile(log, "utf8")).match(/(?<=node_modules\/)[^/]+/g))).toEqual(new Set(["lru-cache"]));
  expect(await loadedBy("--help")).toEqual({ stdout: expect.stringContaining("worktree"), heavy: undefined });
  expect(await loadedBy("status", "--quick")).toEqual({ stdout: expect.stringContaining("task"), heavy: undefined });
  expect((await loadedBy("status")).heavy).toContain("ts-morph");
});
