import { rm } from "node:fs/promises";
import { refusePushes } from "./git/refusals.js";
import type { FaultPlan } from "./http/faults.js";
import type { InterceptHandler, InterceptMatch } from "./http/interceptors.js";
import type { Limits } from "./http/rate-limits.js";
import { type RequestRecord, startServer } from "./http/server.js";
import type { Webhooks } from "./http/webhooks.js";
import { createAccount, findAccount } from "./state/accounts.js";
import { pressButton, startWorkflowRun, type WorkflowRun } from "./state/checks.js";
import { installationOf } from "./state/events.js";
import { addCiApp, appKeyPair, createHub } from "./state/hub.js";
import { install, setPermissions, setSuspended, uninstall } from "./state/installations.js";
import type { Account, App, Hub, Installation, Level, Refusal, Repository } from "./state/model.js";
import { createRepository, deleteRepository, findRepository } from "./state/repositories.js";
import type { Unverified } from "./state/unverified.js";

export type { InterceptHandler, InterceptMatch, Reply, RequestFacts, Upload } from "./http/interceptors.js";
export type { RequestRecord } from "./http/server.js";
export type { Delivery } from "./http/webhooks.js";
export type { Account, Refusal } from "./state/model.js";

export interface SandboxRepository {
  id: number;
  fullName: string;
  /** For reading. The sandbox learns of ref changes only through pushes and its API. */
  gitDir: string;
  cloneUrl: string;
}

export interface Sandbox {
  apiUrl: string;
  /** Admin of every repository. */
  admin: Account;
  /** The App's credentials, as the service reads them. */
  env: Record<
    "APP_ID" | "PRIVATE_KEY" | "WEBHOOK_SECRET" | `GITHUB_${"API_URL" | "CLIENT_ID" | "CLIENT_SECRET"}`,
    string
  >;
  /** The ids that bypass lists and required checks name: the Guard's, and that of the App behind a writer's check runs. */
  appIds: { guard: number; ci: number };
  unverified: Unverified;
  webhooks: Webhooks;
  /** REST and git requests, in the order they were answered. */
  requests: RequestRecord[];
  /** A Bot stands for another installed App: it may write everywhere, yet its permission reads as `none`. */
  createAccount(login: string, options?: { type?: "User" | "Bot" }): Account;
  /** Another App, such as `github-actions`. The check runs and statuses that its `bot` makes are its own. */
  createApp(slug: string, options?: { isPrivate?: boolean }): App;
  /** Opens a suite, which the App's later check runs join. */
  startWorkflowRun(fullName: string, run: WorkflowRun): void;
  /** An empty repository whose default branch is `main`. The App is installed unless `installed` is false. */
  createRepository(fullName: string, options?: { installed?: boolean }): Promise<SandboxRepository>;
  deleteRepository(fullName: string): Promise<void>;
  /** A URL that holds the account's credentials. */
  cloneUrl(fullName: string, account: Account): string;
  install(fullName: string): void;
  uninstall(fullName: string): void;
  /** These three act on the installation that holds the repository. A null withdraws a permission. */
  setPermissions(fullName: string, changes: Record<string, Level | null>): void;
  suspend(fullName: string): void;
  unsuspend(fullName: string): void;
  /** Ends the App's subscription to events that `app.yml` lists. */
  unsubscribe(...events: string[]): void;
  /** Refuses installations past these limits, counted from now. `{}` lifts them. */
  limitRate(limits: Limits): void;
  /** Answers a seeded share of requests with a 502. Returns a function that ends that. */
  failRequests(plan: FaultPlan): () => void;
  /** Throws unless the run is completed and has that button. */
  pressButton(fullName: string, checkRunId: number, identifier: string, account: Account): void;
  /** Returns a function that lifts the refusal. */
  refusePushes(fullName: string, refusal: Refusal): () => void;
  /** Every installation token issued so far. */
  tokens(): string[];
  /** Hands the first matching request to `handler`, and settles when that has finished. */
  intercept(match: InterceptMatch, handler: InterceptHandler): Promise<void>;
  /** Hands it every matching request. Returns a function that ends that. */
  interceptAll(match: InterceptMatch, handler: InterceptHandler): () => void;
  /**
   * From now on, a write by anyone but the App is answered only after `appIsIdle`, unless a handler holds a request.
   * Undefined ends that.
   */
  takeTurns(appIsIdle: (() => Promise<void>) | undefined): void;
  close(): Promise<void>;
}

export async function startSandbox(): Promise<Sandbox> {
  const hub = await createHub();
  const server = await startServer(hub);
  hub.url = server.url;
  return {
    apiUrl: hub.url,
    admin: hub.admin,
    env: {
      APP_ID: String(hub.app.id),
      PRIVATE_KEY: (await appKeyPair()).privateKey.export({ type: "pkcs1", format: "pem" }).toString(),
      WEBHOOK_SECRET: hub.webhooks.secret,
      GITHUB_API_URL: hub.url,
      GITHUB_CLIENT_ID: hub.oauth.clientId,
      GITHUB_CLIENT_SECRET: hub.oauth.clientSecret,
    },
    appIds: { guard: hub.app.id, ci: hub.ci.id },
    unverified: hub.unverified,
    webhooks: hub.webhooks,
    requests: server.requests,
    createAccount: (login, { type = "User" } = {}) => createAccount(hub, login, type),
    createApp: (slug, { isPrivate = false } = {}) => addCiApp(hub, slug, isPrivate),
    startWorkflowRun: (fullName, run) => startWorkflowRun(hub, named(hub, fullName), run),
    createRepository: (fullName, { installed = true } = {}) => addRepository(hub, fullName, installed),
    deleteRepository: async (fullName) => deleteRepository(hub, named(hub, fullName)),
    cloneUrl: (fullName, { token }) => `${hub.url.replace("//", `//x-access-token:${token}@`)}/${fullName}.git`,
    install: (fullName) => install(hub, named(hub, fullName)),
    uninstall: (fullName) => uninstall(hub, named(hub, fullName)),
    setPermissions: (fullName, changes) => setPermissions(hub, installedOn(hub, fullName), changes),
    suspend: (fullName) => setSuspended(hub, installedOn(hub, fullName), true),
    unsuspend: (fullName) => setSuspended(hub, installedOn(hub, fullName), false),
    unsubscribe(...events) {
      hub.app.events = hub.app.events.filter((event) => !events.includes(event));
    },
    limitRate: (limits) => hub.rateLimits.enforce(limits),
    failRequests: (plan) => server.faults.start(plan),
    pressButton(fullName, checkRunId, identifier, account) {
      const run = named(hub, fullName).checkRuns.find(({ id }) => id === checkRunId);
      if (!run) throw new Error(`${fullName} has no check run ${checkRunId}.`);
      pressButton(hub, run, identifier, account);
    },
    refusePushes: (fullName, refusal) => refusePushes(named(hub, fullName), refusal),
    tokens: () => [...hub.installationTokens.keys()],
    intercept: (match, handler) => server.interceptors.add(match, handler),
    interceptAll: (match, handler) => server.interceptors.addStanding(match, handler),
    takeTurns(appIsIdle) {
      server.turns.appIsIdle = appIsIdle;
    },
    async close() {
      await hub.webhooks.stop();
      await server.close();
      await Promise.all([...hub.repositories.values()].map(({ refQueue }) => refQueue.onIdle()));
      await rm(hub.folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** An owner that is not yet an account becomes an organisation. */
async function addRepository(hub: Hub, fullName: string, installed: boolean): Promise<SandboxRepository> {
  const [, login, name] = /^([\w-]+)\/([\w.-]+)$/.exec(fullName) ?? [];
  if (!login || !name) throw new Error(`A repository's name has the form owner/name, unlike "${fullName}".`);
  const owner = findAccount(hub, login) ?? createAccount(hub, login, "Organization");
  const repository = await createRepository(hub, owner, name);
  if (installed) install(hub, repository);
  return { id: repository.id, fullName, gitDir: repository.gitDir, cloneUrl: `${hub.url}/${fullName}.git` };
}

function named(hub: Hub, fullName: string): Repository {
  const repository = findRepository(hub, fullName);
  if (!repository) throw new Error(`The sandbox has no repository named ${fullName}.`);
  return repository;
}

function installedOn(hub: Hub, fullName: string): Installation {
  const installation = installationOf(hub, named(hub, fullName));
  if (!installation) throw new Error(`The App is not installed on ${fullName}.`);
  return installation;
}
