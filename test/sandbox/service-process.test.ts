import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { test } from "./fixture.js";
import type { Sandbox } from "./sandbox.js";
import { serviceEnv, startServiceProcess } from "./service-process.js";

async function startScript(sandbox: Sandbox, source: string) {
  const folder = await mkdtemp(join(tmpdir(), "guard-sandbox-service-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const bin = join(folder, "service.cjs");
  await writeFile(bin, source);
  return startServiceProcess({ bin, env: await serviceEnv(sandbox, folder) });
}

test("waits for the service to answer, and for it to end", async ({ sandbox }) => {
  const service = await startScript(
    sandbox,
    `console.log(process.argv[2], process.env.VITEST);
     require("node:http").createServer((_, response) => response.end()).listen(process.env.PORT, process.env.HOST);`,
  );

  await service.kill("SIGKILL");

  expect(service.output()).toBe("serve undefined\n");
  expect(sandbox.webhooks.url).toBe(`${service.url}/api/github/webhooks`);
  expect(() => process.kill(service.pid, 0)).toThrow("ESRCH");
});

test("fails with the output of a service that exits", async ({ sandbox }) => {
  const start = startScript(sandbox, 'console.error("No database."); process.exitCode = 2;');

  await expect(start).rejects.toThrow(/exited \(2\).*No database\./s);
});
