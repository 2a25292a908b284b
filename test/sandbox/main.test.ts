import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { gitEnvironment } from "./git/run-git.js";

/** The shell blocks in the contributors' section on the sandbox. */
async function walkthrough(): Promise<string> {
  const manual = await readFile(new URL("../../CONTRIBUTING.md", import.meta.url), "utf8");
  const [section] = manual.match(/^## The sandbox$.*?(?=^## )/ms);
  const blocks = [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);
  return blocks.join("\n").replace(/^SANDBOX=.*$/m, "");
}

test("prints one line, serves the manual's walkthrough, and cleans up when stopped", async () => {
  const folder = await mkdtemp(join(tmpdir(), "guard-sandbox-main-"));
  const env = gitEnvironment({ TMPDIR: folder });
  const args = ["--import", "tsx", fileURLToPath(new URL("main.ts", import.meta.url)), "--no-service"];
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await rm(folder, { recursive: true, force: true });
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const line: string = (await lines.next()).value;

  const { stdout } = await promisify(execFile)("sh", ["-ec", await walkthrough()], { env: { ...env, SANDBOX: line } });
  child.kill("SIGTERM");

  expect(await once(child, "exit")).toEqual([0, null]);
  expect(Object.keys(JSON.parse(line))).toEqual(["apiUrl", "cloneUrl", "token", "guardUrl", "env"]);
  expect((await lines.next()).done).toBe(true);
  expect(stdout).toContain('"name":"guard:ready"');
  expect(stdout).not.toContain("documentation_url");
  expect((await readdir(folder)).filter((name) => name.startsWith("guard-"))).toEqual([]);
});
