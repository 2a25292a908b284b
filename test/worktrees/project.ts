import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdir, readdir, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { isRefusal, type Manifest } from "../../src/model/worktree/manifest.js";
import { type CleanupRequest, cleanUpWorktree } from "../../src/worktrees/cleanup.js";
import { type CreateRequest, createWorktree } from "../../src/worktrees/create.js";
import { listWorktrees } from "../../src/worktrees/list.js";
import { openWorkspace, type Workspace } from "../../src/worktrees/workspace.js";
import { type Edits, gitEnv, gitIn, scratchFolder, WorkTree } from "../support/work-tree.js";

const BUILT_CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export type Task = WorkTree & { manifest: Manifest };

/** Someone's clone, `primary`. The remote is a repository of its own, in which teammates' work appears. */
export class Project {
  constructor(
    readonly folder: string,
    readonly remote: WorkTree,
    readonly primary: WorkTree,
    readonly workspace: Workspace,
  ) {}

  static async create({ files = {} as Edits, cloneFlags = [] as string[] } = {}) {
    // The use cases run git with the user's own configuration, which they take from the environment.
    for (const [name, value] of Object.entries(gitEnv)) vi.stubEnv(name, value);
    const folder = await realpath(await scratchFolder());
    const remote = new WorkTree(join(folder, "remote"));
    await mkdir(remote.path);
    await remote.git("init", "--quiet", "--initial-branch=main", "--template=");
    await remote.commit({ "a.txt": "a\n", ".gitignore": ".env\nnode_modules\nbuild/*.o\n", ...files });
    await gitIn(folder, "clone", "--quiet", "--template=", ...cloneFlags, `file://${remote.path}`, "my app");
    const workspace = await openWorkspace(join(folder, "my app"));
    onTestFinished(() => workspace.store.close());
    return new Project(folder, remote, new WorkTree(join(folder, "my app")), workspace);
  }

  tryCreate(branch: string, options: Partial<CreateRequest> = {}) {
    return createWorktree(this.workspace, { branch, ...options });
  }

  async task(branch = "task", options: Partial<CreateRequest> = {}): Promise<Task> {
    const manifest = await this.tryCreate(branch, options);
    if (isRefusal(manifest)) throw new Error(manifest.message);
    return Object.assign(new WorkTree(manifest.path), { manifest });
  }

  cleanUp(options: Partial<CleanupRequest> = {}) {
    return cleanUpWorktree(this.workspace, { branch: "task", ...options });
  }

  async blockers(options: Partial<CleanupRequest> = {}) {
    return (await this.cleanUp(options)).blockers.map(({ code }) => code);
  }

  async listed(branch = "task") {
    return (await listWorktrees(this.workspace, true)).findLast((worktree) => worktree.branch === branch);
  }

  /** Lands a branch as someone else would, without telling this clone. */
  async squashOnRemote(branch = "task") {
    await this.remote.git("fetch", "--quiet", this.primary.path, branch);
    await this.remote.git("merge", "--quiet", "--squash", "FETCH_HEAD");
    return { head: await this.primary.git("rev-parse", branch), commit: await this.remote.commit({}, "Squash") };
  }

  /** Starts the built `integration-guard worktree …` in a process group of its own. */
  start(args: string[], { cwd = this.primary.path, env = {} } = {}) {
    const child = spawn(process.execPath, [BUILT_CLI, "worktree", ...args], {
      cwd,
      env: { ...gitEnv, ...env },
      detached: true,
    });
    onTestFinished(() => void child.stdin.end());
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) child[name].on("data", (chunk) => (output[name] += chunk));
    const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
    return { child, ended };
  }

  cli(...args: string[]) {
    return this.start(args).ended;
  }

  /** A real run, which lasts until `end` closes its input. `env` is what its command was given. */
  async liveRun(branch = "task") {
    const { child, ended } = this.start(["run", branch, "--", "sh", "-c", "env | grep ^GUARD_; read line; exit 0"]);
    const [printed] = await once(child.stdout, "data");
    const env = Object.fromEntries(
      String(printed)
        .trim()
        .split("\n")
        .map((line) => line.split("=")),
    );
    const end = () => {
      child.stdin.end();
      return ended;
    };
    return { child, env, end };
  }
}

/** A process that stands in a folder, as a shell does, until it is told to leave. */
export async function standIn(folder: string, script = "") {
  const child = spawn("sh", ["-c", `${script}\necho; read line`], { cwd: folder });
  onTestFinished(() => void child.stdin.end());
  await once(child.stdout, "data");
  const leave = () => {
    child.stdin.end();
    return once(child, "close");
  };
  return { pid: child.pid, leave };
}

/** Each file's bytes and time, with the checkout's own HEAD, index and configuration. */
export async function fingerprint(folder: string) {
  const names = await readdir(folder, { recursive: true });
  const prints: Record<string, string> = {};
  for (const name of names.filter((path) => !/^\.git\/(?!(HEAD|index|config)$)/.test(path))) {
    const stats = await stat(join(folder, name));
    const bytes = stats.isFile() ? await readFile(join(folder, name)) : undefined;
    prints[name] = bytes ? `${stats.mtimeMs} ${createHash("sha1").update(bytes).digest("hex")}` : "folder";
  }
  return prints;
}
