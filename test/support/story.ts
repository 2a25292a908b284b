import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, vi } from "vitest";
import { type RequestFacts, type Sandbox, startSandbox } from "../sandbox/sandbox.js";
import { borrowStore } from "./lasting-store.js";
import { Repo } from "./repo.js";
import { isGuard } from "./requests.js";
import { RunningGuard } from "./running-guard.js";
import { numberedLines } from "./work-tree.js";

export const SETTINGS = ".github/integration-guard.yml";

interface Scene {
  folder: string;
  sandbox: Sandbox;
  /** `acme/app`, whose `main` holds `notes.txt`: "line 1." to "line 30.". */
  repo: Repo;
}

/** A sandbox and a repository, on the real clock, for tests that start the service themselves. */
export const scene = base.extend<Scene>({
  folder: async ({ onTestFinished }, use) => {
    const folder = await mkdtemp(join(tmpdir(), "guard-story-"));
    // These hooks run last first, so a service that the test stops in one is gone by then.
    onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
    await use(folder);
  },
  sandbox: async ({ folder: _ }, use) => {
    const sandbox = await startSandbox();
    await use(sandbox);
    await sandbox.close();
  },
  repo: async ({ sandbox, folder }, use) => {
    await mkdir(join(folder, "clone"));
    await use(await Repo.create(sandbox, join(folder, "clone"), { "notes.txt": numberedLines() }));
  },
});

/** The same with the service running, on a clock that moves only when the test says so. */
export const test = scene.extend<{ guard: RunningGuard }>({
  guard: async ({ sandbox, folder, repo: _, onTestFailed, signal }, use) => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { store, giveBack } = await borrowStore();
    const guard = new RunningGuard(sandbox, join(folder, "data"), store);
    onTestFailed(() =>
      console.error("The Guard logged:", new Set(guard.errors()), "Last requests:", sandbox.requests.slice(-10)),
    );
    await guard.start();
    await guard.settle();
    await use(guard);
    await guard.stop();
    vi.useRealTimers();
    // A story that ran out of time may still be writing.
    if (!signal.aborted) await giveBack();
  },
});

/** The Guard's requests, for `sandbox.intercept`. */
export const guards = {
  /** Before git has seen the remote's tip. */
  pushStart: (request: RequestFacts) => isGuard(request) && request.query.get("service") === "git-receive-pack",
  /** After our hook has passed. */
  pushUpload: (request: RequestFacts) => isGuard(request) && request.path.endsWith("/git-receive-pack"),
  /** Of all open pull requests. A turn with the lease begins with it. */
  listing: (request: RequestFacts) =>
    isGuard(request) && request.method === "GET" && request.path.endsWith("/pulls") && !request.query.has("base"),
  fetch: (request: RequestFacts) => isGuard(request) && request.query.get("service") === "git-upload-pack",
  request: (method: string, path: RegExp) => (request: RequestFacts) =>
    isGuard(request) && request.method === method && path.test(request.path),
};

/** Hides commit ids, which differ from run to run. */
export function withoutIds(text: string | undefined) {
  return text?.replace(/\b[0-9a-f]{10,40}\b/g, "<commit>").replace(/\b[0-9a-f]{8}\b/g, "<id>");
}
