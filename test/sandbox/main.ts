import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startSandbox } from "./sandbox.js";
import { type ServiceProcess, serviceEnv, startServiceProcess } from "./service-process.js";

const REPOSITORY = "acme/app";
const NPM_SETTING = /^npm_config_(registry|offline|userconfig|globalconfig)$/i;

async function runUntil(signal: AbortSignal): Promise<void> {
  const { values } = parseArgs({ options: { "no-service": { type: "boolean" } } });
  const stopped = once(signal, "abort");
  const sandbox = await startSandbox();
  const dataDir = await mkdtemp(join(tmpdir(), "guard-data-"));
  let service: ServiceProcess | undefined;
  try {
    // Whoever pushes a lock file here gets its packages from their own registry, as from any service.
    const npm = Object.entries(process.env).filter(([name]) => NPM_SETTING.test(name));
    const env = { ...(await serviceEnv(sandbox, dataDir)), npm_config_offline: "false", ...Object.fromEntries(npm) };
    if (!values["no-service"]) {
      service = await startServiceProcess({ env, signal, onOutput: (text) => process.stderr.write(text) });
    }
    // Only now, so that the service is there to hear of its installation.
    await sandbox.createRepository(REPOSITORY);
    const line = {
      apiUrl: sandbox.apiUrl,
      cloneUrl: sandbox.cloneUrl(REPOSITORY, sandbox.admin),
      token: sandbox.admin.token,
      guardUrl: `http://${env.HOST}:${env.PORT}`,
      ...(!service && { env }),
    };
    process.stdout.write(`${JSON.stringify(line)}\n`);
    await Promise.race([stopped, service?.exited ?? stopped]);
    if (!signal.aborted) throw new Error("The service exited, so the sandbox stops too. Its log is above.");
  } finally {
    await service?.kill();
    await sandbox.close();
    await rm(dataDir, { recursive: true, force: true });
  }
}

const stop = new AbortController();
// Not `once`: on Ctrl-C both the terminal and npm send the signal, and the second must not cut the clean-up short.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort());

try {
  await runUntil(stop.signal);
} catch (error) {
  if (!stop.signal.aborted) {
    process.stderr.write(`${error instanceof Error ? error.message : error}\n`);
    process.exitCode = 1;
  }
}
