import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startService } from "../../src/service.js";
import { serviceEnv, startServiceProcess } from "../sandbox/service-process.js";
import { run } from "../support/cli.js";
import { scene } from "../support/story.js";

scene("with no credentials it stays up, answers /healthz and says where set-up is", async ({ sandbox, folder }) => {
  const { HOST, PORT } = await serviceEnv(sandbox, folder);
  const service = await startServiceProcess({ env: { HOST, PORT, GUARD_DATA_DIR: folder } });
  onTestFinished(() => service.kill());

  expect(await (await fetch(`${service.url}/healthz`)).json()).toEqual({ status: "ok", configured: false });
  expect(await (await fetch(service.url)).text()).toMatch(/APP_ID.*PRIVATE_KEY_PATH.*WEBHOOK_SECRET/s);
  await expect.poll(() => service.output()).toMatch(/\/setup\?token=[\w-]{32}\n.*set these variables/);
});

scene.for([
  [{ PORT: "http" }, "PORT: must be a number"],
  [{ PRIVATE_KEY: "not a key" }, "PRIVATE_KEY does not give the App's private key"],
  [{ DATABASE_URL: "mysql://db" }, "DATABASE_URL: must name"],
] as const)("refuses to start with %o", async ([wrong, message], { sandbox, folder }) => {
  const env = { ...(await serviceEnv(sandbox, join(folder, "data"))), ...wrong };

  await expect(startService(env)).rejects.toThrow(message);
});

scene("the command says why it does not start, and exits 2", async ({ sandbox, folder }) => {
  const env = { ...(await serviceEnv(sandbox, join(folder, "data"))), APP_ID: "Iv1.abc" };

  expect(await run(["serve"], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("APP_ID: must be the App ID"),
  });
});

scene("the demo lands its cards and exits 0", { timeout: 300_000 }, async () => {
  const { code, stdout } = await run(["--agents=3"], { script: ["--import", "tsx", "test/demo/main.ts"] });

  expect(code).toBe(0);
  expect(stdout).toMatch(/text-conflict.*type-conflict/s);
  expect(stdout.slice(stdout.indexOf("The history of main"))).toMatch(/Merge pull request #1.*Start/s);
  expect(stdout).toMatch(/All 3 have landed.*# pass 4.*# fail 0/s);
});
