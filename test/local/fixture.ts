import { chmod, mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { type LocalOptions, openLocalGuard } from "../../src/local/guard.js";
import { type LandOptions, landLocally } from "../../src/local/land.js";
import { isRefusal } from "../../src/model/worktree/manifest.js";
import { createWorktree } from "../../src/worktrees/create.js";
import { analyst } from "../support/analyst.js";
import { type Edits, gitEnv, gitIn, numberedLines, scratchFolder, WorkTree } from "../support/work-tree.js";

export const SETTINGS = ".github/integration-guard.yml";

/** Someone's machine: a primary checkout with its worktrees, and usually a bare remote. */
export class Machine {
  readonly primary: WorkTree;
  readonly remote: string;
  #guard: ReturnType<Machine["open"]> | undefined;

  private constructor(readonly root: string) {
    this.primary = new WorkTree(join(root, "primary"));
    this.remote = join(root, "remote.git");
  }

  static async withoutRemote(files: Edits = {}) {
    const machine = new Machine(await scratchFolder());
    await gitIn(machine.root, "init", "--quiet", "--initial-branch=main", "--template=", "primary");
    await machine.primary.commit({ "a.txt": numberedLines(), ...files }, "Start");
    return machine;
  }

  static async create(files: Edits = {}) {
    const machine = await Machine.withoutRemote(files);
    await gitIn(machine.root, "init", "--quiet", "--bare", "--initial-branch=main", "--template=", machine.remote);
    await machine.primary.git("remote", "add", "origin", machine.remote);
    await machine.primary.git("push", "--quiet", "origin", "main");
    return machine;
  }

  async open(options: LocalOptions = {}, path = this.primary.path) {
    const guard = await openLocalGuard(path, { ...options, analyst, env: { ...gitEnv, ...options.env } });
    onTestFinished(guard.close);
    return guard;
  }

  guard() {
    this.#guard ??= this.open();
    return this.#guard;
  }

  async land(branch: string, options?: LandOptions) {
    return landLocally(await this.guard(), branch, options);
  }

  async worktree(branch: string, edits?: Edits, start = "refs/heads/main") {
    const tree = new WorkTree(join(this.root, "trees", branch));
    await this.primary.git("worktree", "add", "--quiet", "--no-track", "-b", branch, tree.path, start);
    if (edits) await tree.commit(edits, `Work on ${branch}`);
    return tree;
  }

  async managed(branch: string, base?: string) {
    const manifest = await createWorktree((await this.guard()).workspace, { branch, base });
    if (isRefusal(manifest)) throw new Error(manifest.message);
    return new WorkTree(manifest.path);
  }

  /** Someone on another machine pushes to main. */
  async pushElsewhere(edits: Edits) {
    const other = new WorkTree(await scratchFolder());
    await other.git("clone", "--quiet", this.remote, ".");
    const commit = await other.commit(edits, "Work elsewhere");
    await other.git("push", "--quiet");
    return commit;
  }

  inRemote(...args: string[]) {
    return gitIn(this.remote, ...args);
  }

  tip() {
    return this.inRemote("rev-parse", "refs/heads/main");
  }

  async landedFiles() {
    return (await this.inRemote("ls-tree", "-r", "--name-only", "refs/heads/main")).split("\n");
  }

  /** The primary checkout's HEAD, index and files. */
  async snapshot() {
    const { path } = this.primary;
    const names = (await readdir(path, { recursive: true })).filter((name) => !name.startsWith(".git/"));
    const bytes: Record<string, string> = { commit: await this.primary.git("rev-parse", "HEAD") };
    for (const name of [...names, ".git/HEAD", ".git/index"]) {
      if ((await stat(join(path, name))).isFile()) bytes[name] = await readFile(join(path, name), "base64");
    }
    return bytes;
  }
}

export async function writeScript(path: string, body: string) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `#!/bin/sh\n${body}\n`);
  await chmod(path, 0o755);
}
