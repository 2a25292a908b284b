import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { type GitDir, git, gitLines, initGitDir } from "./git-dir.js";
import { publishFolder } from "./publish-folder.js";
import { type Remote, transferOptions } from "./remote.js";
import { GitError } from "./run.js";

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules"];
const NO_SUCH_COMMIT = /not our ref|unadvertised object|couldn't find remote ref|no such remote ref/;
const ASK_AGAIN_MS = 60_000;

/** A bare copy of one remote. It is a cache: delete it, and the next fetch builds it again. */
export class Clone {
  readonly dir: GitDir;
  readonly #onCreated: () => void;
  /** Fetches take turns, or two would contend for one ref. */
  readonly #turns = new PQueue({ concurrency: 1 });
  readonly #isWhole = new LRUCache<string, boolean>({ max: 10_000 });
  #isOpen = false;

  constructor(path: string, onCreated: () => void) {
    this.dir = { path };
    this.#onCreated = onCreated;
  }

  /** The branch's tip as the remote has it now, or null if it has no such branch. */
  fetchBranch(remote: Remote, branch: string): Promise<string | null> {
    return this.#inTurn(async () => {
      // Named in full, or git would prefer a tag. Hashed, or branches `a` and `a/b` would collide here over time.
      const ref = `refs/guard/branches/${createHash("sha256").update(branch).digest("hex")}`;
      if (!(await this.#fetch(remote, [`+refs/heads/${branch}:${ref}`]))) return null;
      const [tip = ""] = await gitLines(this.dir, ["rev-parse", "--verify", ref]);
      this.#isWhole.set(tip, true);
      return tip;
    });
  }

  /** Fetches by id, so that no ref can move in between. Answers with the commits that the remote no longer has. */
  async fetchCommits(remote: Remote, commits: string[]): Promise<string[]> {
    const unknown = (): string[] => [...new Set(commits)].filter((commit) => !this.#isWhole.has(commit));
    if (unknown().length > 0 || !existsSync(this.dir.path))
      await this.#inTurn(() => this.#fetchById(remote, unknown()));
    return commits.filter((commit) => this.#isWhole.get(commit) === false);
  }

  async #fetchById(remote: Remote, commits: string[]): Promise<void> {
    if (commits.length === 0) return;
    const refspecs = commits.map((commit) => `${commit}:refs/guard/commits/${commit}`);
    if (await this.#fetch(remote, refspecs)) for (const commit of commits) this.#isWhole.set(commit, true);
    else if (commits.length === 1)
      for (const commit of commits) this.#isWhole.set(commit, false, { ttl: ASK_AGAIN_MS });
    // One commit that is gone fails the whole fetch, and must not cost the others.
    else for (const commit of commits) await this.#fetchById(remote, [commit]);
  }

  async #fetch(remote: Remote, refspecs: string[]): Promise<boolean> {
    const args = [...FETCH, "--stdin", "--", remote.url];
    const input = `${refspecs.join("\n")}\n`;
    const { code, stderr } = await git(this.dir, args, { ...transferOptions(remote), input, allowExit: [1, 128] });
    if (code !== 0 && !NO_SUCH_COMMIT.test(stderr)) throw new GitError(args, stderr);
    return code === 0;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#turns.add(async () => {
      await this.#open();
      return work();
    });
  }

  async #open(): Promise<void> {
    if (!existsSync(this.dir.path)) {
      await publishFolder(this.dir.path, initGitDir);
      this.#isWhole.clear();
      this.#onCreated();
    } else if (!this.#isOpen) {
      // A git that was killed with the last process leaves its lock behind, and every later fetch would fail on it.
      const refs = join(this.dir.path, "refs");
      const locks = (await readdir(refs, { recursive: true })).filter((name) => name.endsWith(".lock"));
      await Promise.all(locks.map((name) => rm(join(refs, name), { force: true })));
    }
    this.#isOpen = true;
  }
}
