import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Octokit } from "@octokit/rest";
import { ProbotOctokit } from "probot";
import { test as base } from "vitest";
import { git } from "./git/run-git.js";
import { type Account, type Delivery, type Sandbox, type SandboxRepository, startSandbox } from "./sandbox.js";

export const ACME = { owner: "acme", repo: "app" };

const SILENT = { debug() {}, info() {}, warn() {}, error() {} };
const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: "writer",
  GIT_AUTHOR_EMAIL: "writer@example.com",
  GIT_COMMITTER_NAME: "writer",
  GIT_COMMITTER_EMAIL: "writer@example.com",
  GIT_TERMINAL_PROMPT: "0",
};

export interface Clone {
  folder: string;
  git(...args: string[]): Promise<string>;
  /** Commits one file on `branch`, which starts from main if it is new, and returns the commit's id. */
  commit(branch: string, path: string, content?: string | Buffer): Promise<string>;
  /** Pushes a new branch and opens its pull request, as the admin. */
  propose(branch: string, path?: string): Promise<{ number: number; sha: string }>;
}

interface Fixtures {
  sandbox: Sandbox;
  repository: SandboxRepository;
  /** The admin's client. */
  github: Octokit;
  /** The App's client, authenticated as its installation. */
  app: ProbotOctokit;
  /** A clone of `acme/app`, whose main has one pushed commit. */
  clone: Clone;
}

/** For the sandbox's own tests. They use it as any client would: through git and HTTP. */
export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  sandbox: async ({}, use) => {
    const sandbox = await startSandbox();
    await use(sandbox);
    await sandbox.close();
  },
  repository: [async ({ sandbox }, use) => use(await sandbox.createRepository("acme/app")), { auto: true }],
  github: ({ sandbox }, use) => use(clientWith(sandbox, sandbox.admin.token)),
  app: async ({ sandbox }, use) => {
    const { data } = await appClient(sandbox).rest.apps.getRepoInstallation(ACME);
    await use(appClient(sandbox, data.id));
  },
  clone: async ({ sandbox, github }, use) => {
    const clone = cloneIn(await mkdtemp(join(tmpdir(), "guard-sandbox-clone-")), github);
    await clone.git("init", "--initial-branch=main");
    await clone.git("remote", "add", "origin", sandbox.cloneUrl("acme/app", sandbox.admin));
    await clone.git("commit", "--allow-empty", "-m", "Start");
    await clone.git("push", "origin", "main");
    await use(clone);
    await rm(clone.folder, { recursive: true, force: true });
  },
});

export function clientWith(sandbox: Sandbox, token: string): Octokit {
  return new Octokit({ baseUrl: sandbox.apiUrl, auth: token, log: SILENT });
}

export function appClient({ apiUrl, env }: Sandbox, installationId?: number): ProbotOctokit {
  const auth = { appId: env.APP_ID, privateKey: env.PRIVATE_KEY, ...(installationId && { installationId }) };
  return new ProbotOctokit({ baseUrl: apiUrl, auth, throttle: { enabled: false }, retry: { enabled: false } });
}

export async function collaborator(sandbox: Sandbox, login: string, permission: string): Promise<Account> {
  const account = sandbox.createAccount(login);
  await clientWith(sandbox, sandbox.admin.token).repos.addCollaborator({ ...ACME, username: login, permission });
  return account;
}

/** The payloads recorded for `event` or `event.action`. */
export function payloads(sandbox: Sandbox, name: string): Delivery["payload"][] {
  return sandbox.webhooks.deliveries
    .filter(({ event, payload }) => event === name || `${event}.${payload.action}` === name)
    .map(({ payload }) => payload);
}

function cloneIn(folder: string, github: Octokit): Clone {
  const branches = new Set(["main"]);
  const clone: Clone = {
    folder,
    git: (...args) => git(folder, args, GIT_IDENTITY),
    async commit(branch, path, content = branch) {
      await clone.git("switch", ...(branches.has(branch) ? [branch] : ["--create", branch, "main"]));
      branches.add(branch);
      await writeFile(join(folder, path), content);
      await clone.git("add", path);
      await clone.git("commit", "-m", `Write ${path}`);
      return clone.git("rev-parse", "HEAD");
    },
    async propose(branch, path = `${branch.replaceAll("/", "-")}.txt`) {
      const sha = await clone.commit(branch, path);
      await clone.git("push", "origin", branch);
      const { data } = await github.pulls.create({ ...ACME, title: `Add ${branch}`, head: branch, base: "main" });
      return { number: data.number, sha };
    },
  };
  return clone;
}
