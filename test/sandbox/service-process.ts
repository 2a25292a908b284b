import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { freePort } from "./free-port.js";
import type { Sandbox } from "./sandbox.js";

const BUILT_CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const START_WITHIN_MS = 60_000;

export interface ServiceOptions {
  env: Record<string, string>;
  bin?: string;
  role?: "all" | "web" | "worker";
  /** Receives the service's output as it comes. */
  onOutput?: (text: string) => void;
  /** Gives up on a service that is still starting. */
  signal?: AbortSignal;
}

export interface ServiceProcess {
  url: string;
  pid: number;
  /** Resolves once the process has ended, for whatever reason. */
  exited: Promise<void>;
  /** Its exit code or signal, or null while it runs. */
  ending(): number | string | null;
  /** Standard output and error so far. */
  output(): string;
  /** Sends the signal (SIGTERM by default) and waits for the process to end. */
  kill(signal?: NodeJS.Signals): Promise<void>;
}

/** The configuration of a service on a free port, at which the sandbox's webhooks now point. */
export async function serviceEnv(sandbox: Sandbox, dataDir: string) {
  const port = await freePort();
  sandbox.webhooks.url = `http://127.0.0.1:${port}/api/github/webhooks`;
  return {
    ...sandbox.env,
    HOST: "127.0.0.1",
    PORT: String(port),
    GUARD_PUBLIC_URL: `http://127.0.0.1:${port}`,
    GUARD_DATA_DIR: dataDir,
    GUARD_WRITE_INTERVAL_MS: "0",
    GUARD_SWEEP_SECONDS: "10",
    npm_config_offline: "true",
  };
}

/** Runs the real `serve` command, and resolves once it answers. */
export async function startServiceProcess(options: ServiceOptions): Promise<ServiceProcess> {
  const { env, bin = BUILT_CLI, role, onOutput, signal } = options;
  if (!env.PORT) throw new Error("The service's env needs a PORT. serviceEnv() picks one.");
  const child = spawn(process.execPath, [bin, "serve", ...(role ? ["--role", role] : [])], {
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      onOutput?.(text);
    });
  }
  await once(child, "spawn");
  const closed = once(child, "close");
  const exited = once(child, "exit").then(async () => {
    // Its last words may still be in the pipes, but an orphaned git could hold those open.
    await Promise.race([closed, delay(200)]);
  });
  const service: ServiceProcess = {
    url: `http://127.0.0.1:${env.PORT}`,
    pid: child.pid ?? 0,
    exited,
    ending: () => child.exitCode ?? child.signalCode,
    output: () => output,
    kill(name = "SIGTERM") {
      child.kill(name);
      return exited;
    },
  };

  // Not Date.now(), which a test may have frozen.
  const deadline = performance.now() + START_WITHIN_MS;
  while (!(await isHealthy(service.url))) {
    const ending = service.ending();
    if (ending !== null || signal?.aborted || performance.now() > deadline) {
      await service.kill("SIGKILL");
      const problem = ending === null ? "did not answer /healthz" : `exited (${ending}) before it answered /healthz`;
      throw new Error(`The service ${problem}. Its output:\n${output}`);
    }
    await delay(100);
  }
  return service;
}

async function isHealthy(url: string): Promise<boolean> {
  try {
    const response = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(2000) });
    await response.arrayBuffer();
    return response.ok;
  } catch {
    return false;
  }
}
