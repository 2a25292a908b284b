import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { writeScript } from "../local/fixture.js";
import { BUILT_CLI, run } from "../support/cli.js";
import { scratchFolder } from "../support/work-tree.js";

/** The memory limit that the native compiler would start with, on a system that calls itself `system`. */
async function memoryLimitOn(system: string, before = "") {
  const folder = await scratchFolder();
  await writeScript(join(folder, "uname"), `echo ${system}`);
  await writeScript(join(folder, "tsc"), "ulimit -d");
  const limits = { GUARD_TSC_MEMORY_MB: "900", GUARD_TSC_CPU_SECONDS: "60" };
  const env = { ...limits, PATH: `${folder}:${process.env.PATH}`, GUARD_TSC_PATH: join(folder, "tsc") };
  const script = `${before}\nexec dist/analysis/typescript/limited-tsc.sh`;
  return (await promisify(execFile)("sh", ["-c", script], { env })).stdout.trim();
}

test.runIf(process.platform === "linux")("the native compiler starts where its memory cannot be limited", async () => {
  expect(await memoryLimitOn("Linux")).toBe("921600");
  expect(await memoryLimitOn("Darwin")).toBe("unlimited");
  expect(await memoryLimitOn("Linux", "ulimit -d 500000")).toBe("500000");
});

test("on Windows a command is refused at the start, and names WSL", async () => {
  const windows = `data:text/javascript,Object.defineProperty(process, "platform", { value: "win32" })`;
  const script = ["--import", windows, BUILT_CLI];

  const { code, stdout } = await run(["worktree", "list", "--json"], { cwd: await scratchFolder(), script });

  expect(code).toBe(2);
  expect(JSON.parse(stdout).error).toContain("WSL");
  expect((await run(["--version"], { script })).code).toBe(0);
});
