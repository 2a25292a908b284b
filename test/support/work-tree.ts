import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { NO_REGISTRY } from "./no-registry.js";

export const gitEnv = {
  ...NO_REGISTRY,
  PATH: process.env.PATH,
  TMPDIR: tmpdir(),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: devNull,
  GIT_TERMINAL_PROMPT: "0",
  GIT_AUTHOR_NAME: "Agent",
  GIT_AUTHOR_EMAIL: "agent@example.com",
  GIT_COMMITTER_NAME: "Agent",
  GIT_COMMITTER_EMAIL: "agent@example.com",
};

/** Or each commit, merge and fetch would start one more process. What is under test does not get this. */
const fixtureEnv = {
  ...gitEnv,
  GIT_CONFIG_COUNT: "1",
  GIT_CONFIG_KEY_0: "maintenance.auto",
  GIT_CONFIG_VALUE_0: "false",
};

/** Each value is new content, `null` to delete the file, or `[old, new]` to replace text in it. */
export type Edits = Record<string, string | Buffer | null | [string, string]>;

export function lines(...parts: string[]) {
  return `${parts.join("\n")}\n`;
}

export function numberedLines(count = 30, word = "line") {
  return lines(...Array.from({ length: count }, (_, index) => `${word} ${index + 1}.`));
}

/** A folder that is removed when the test ends. */
export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), "guard-test-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export async function gitIn(folder: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)("git", args, { cwd: folder, env: fixtureEnv, maxBuffer: 2 ** 28 });
  return stdout.trim();
}

/** A real repository with a checkout, as an agent has one. */
export class WorkTree {
  constructor(readonly path: string) {}

  static async create() {
    const tree = new WorkTree(await scratchFolder());
    await tree.git("init", "--quiet", "--initial-branch=main", "--template=");
    return tree;
  }

  git(...args: string[]) {
    return gitIn(this.path, ...args);
  }

  /** Runs a command line as an agent would paste it. */
  async shell(command: string) {
    const env = { ...gitEnv, GIT_EDITOR: "true" };
    const { stdout } = await promisify(execFile)("sh", ["-c", command], { cwd: this.path, env });
    return stdout.trim();
  }

  async write(edits: Edits) {
    for (const [name, edit] of Object.entries(edits)) {
      const path = join(this.path, name);
      if (edit === null) {
        await rm(path);
        continue;
      }
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, Array.isArray(edit) ? replaced(await readFile(path, "utf8"), edit) : edit);
    }
  }

  async commit(edits: Edits, message = "Change files") {
    await this.write(edits);
    await this.git("add", "--all");
    const summary = await this.git("-c", "core.abbrev=no", "commit", "--allow-empty", "--message", message);
    return /^\[.*? ([0-9a-f]{40,})\] /m.exec(summary)[1];
  }

  /** The objects that `commit` holds and `known` do not. */
  async pack(commit: string, ...known: string[]) {
    const options = { cwd: this.path, env: fixtureEnv, encoding: "buffer", maxBuffer: 2 ** 28 } as const;
    const packing = promisify(execFile)("git", ["pack-objects", "--quiet", "--revs", "--stdout"], options);
    packing.child.stdin.end(lines(commit, ...known.map((other) => `^${other}`)));
    return (await packing).stdout;
  }

  switchTo(branch: string) {
    return this.git("switch", "--quiet", branch);
  }

  /** Starts `branch` at `start`, or moves it there. */
  startBranch(branch: string, start = "HEAD") {
    return this.git("switch", "--quiet", "--force-create", branch, start);
  }
}

function replaced(text: string, [from, to]: [string, string]) {
  if (!text.includes(from)) throw new Error(`The file does not hold ${JSON.stringify(from)}`);
  return text.replace(from, () => to);
}
