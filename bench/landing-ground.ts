import { readFileSync } from "node:fs";
import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join, resolve } from "node:path";
import { runGit } from "../src/git/run.js";
import { DEFAULT_LEVELS } from "../src/model/rules.js";
import { SETTINGS_PATH } from "../src/model/settings.js";
import { importBranches } from "./import-branches.js";

/** Neither side pays for the machine's own hooks, signing or housekeeping. */
export const BENCH_ENV = {
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: devNull,
  GIT_AUTHOR_NAME: "Bench",
  GIT_AUTHOR_EMAIL: "bench@example.com",
  GIT_COMMITTER_NAME: "Bench",
  GIT_COMMITTER_EMAIL: "bench@example.com",
};

export async function gitIn(cwd: string, ...args: string[]): Promise<string> {
  return (await runGit(args, { cwd })).stdout.toString().trim();
}

/** A bare remote, and a clone of it in which agents work. */
export class Ground {
  readonly remote: string;
  readonly clone: string;
  #start = "";
  #sources: string[] = [];

  private constructor(readonly folder: string) {
    this.remote = join(folder, "remote.git");
    this.clone = join(folder, "clone");
  }

  static async create(folder: string, source: string, rules: "on" | "off"): Promise<Ground> {
    const ground = new Ground(folder);
    const { remote, clone } = ground;
    await mkdir(folder);
    await gitIn(folder, "clone", "--quiet", "--bare", "--single-branch", "--no-tags", resolve(source), remote);
    await gitIn(remote, "branch", "--move", "main");
    await gitIn(folder, "clone", "--quiet", remote, clone);
    if (rules === "off") await turnRulesOff(clone);
    ground.#start = await gitIn(clone, "rev-parse", "HEAD");
    ground.#sources = (await gitIn(clone, "ls-files", "-z", "*.ts", ":!*.test.ts", ":!*.d.ts"))
      .split("\0")
      .slice(0, -1);
    return ground;
  }

  /** Each branch starts at the first tip and edits its own file, so every landing is a true three-way merge. */
  async withBranch<T>(number: number, work: (branch: string) => Promise<T>): Promise<T> {
    const branch = `task-${number}`;
    const tree = join(this.folder, branch);
    const file = this.#fileOf(number);
    await gitIn(this.clone, "worktree", "add", "--quiet", "-b", branch, tree, this.#start);
    await appendFile(join(tree, file), additionOf(number));
    await gitIn(tree, "add", "--all");
    await gitIn(tree, "commit", "--quiet", "--message", `Do task ${number}`);
    const result = await work(branch);
    await this.requireLanded([await gitIn(tree, "rev-parse", "HEAD")]);
    await gitIn(this.clone, "worktree", "remove", tree);
    return result;
  }

  /** The same branches with no worktrees. */
  async addBranches(count: number): Promise<{ branch: string; head: string }[]> {
    const branches = Array.from({ length: count }, (_, number) => {
      const path = this.#fileOf(number);
      const earlier = number < this.#sources.length ? readFileSync(join(this.clone, path), "utf8") : "";
      return { name: `task-${number}`, path, text: earlier + additionOf(number) };
    });
    const heads = await importBranches(this.clone, this.#start, branches);
    return heads.map((head, number) => ({ branch: `task-${number}`, head }));
  }

  /** A landing that did not happen would be a fast one. */
  async requireLanded(heads: string[]): Promise<void> {
    const missing = await gitIn(this.remote, "rev-list", ...heads, "--not", "main");
    if (missing) throw new Error(`These commits have not landed:\n${missing}`);
  }

  /** When the source files run out, a new one beside one of them. */
  #fileOf(number: number): string {
    const source = this.#sources.at(-1 - (number % this.#sources.length)) ?? "";
    return number < this.#sources.length ? source : join(dirname(source), `task-${number}.ts`);
  }
}

function additionOf(number: number): string {
  return `\nexport const task${number} = ${number};\n`;
}

async function turnRulesOff(clone: string): Promise<void> {
  const path = join(clone, SETTINGS_PATH);
  await mkdir(dirname(path), { recursive: true });
  const levels = Object.keys(DEFAULT_LEVELS).map((rule) => `  ${rule}: off\n`);
  await writeFile(path, `rules:\n${levels.join("")}`);
  await gitIn(clone, "add", SETTINGS_PATH);
  await gitIn(clone, "commit", "--quiet", "--message", "Turn the rules off");
  await gitIn(clone, "push", "--quiet");
}
