import { hash, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { COMMIT_REFS, collectGarbage, keepRefsFor } from "./garbage-collection.js";
import { type GitDir, git, initGitDir } from "./git-dir.js";
import { type Remote, transferOptions } from "./remote.js";
import { GitError } from "./run.js";
import { createFolderAtomically } from "./temporary-folders.js";

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-auto-gc", "--no-recurse-submodules"];
const NO_SUCH_COMMIT = /not our ref|unadvertised object|couldn't find remote ref|no such remote ref/;
const ASK_AGAIN_MS = 60_000;

/** A bare copy of one remote. It is a cache: delete it, and the next fetch builds it again. */
export class Clone {
  readonly dir: GitDir;
  readonly #onCreated: () => void;
  /** Fetches run one at a time, because two would contend for the same ref. */
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #isComplete = new LRUCache<string, boolean>({ max: 10_000 });
  /** The commits that were asked for since it was last compacted. */
  readonly #asked = new Set<string>();
  readonly #expected = new Set<string>();
  #isOpen = false;
  /** How often it was discarded or made anew. */
  generation = 0;

  constructor(path: string, onCreated: () => void) {
    this.dir = { path };
    this.#onCreated = onCreated;
  }

  /** Lets the next fetch of a branch bring this commit along, since it will soon be asked for. */
  expect(commit: string): void {
    if (!this.#isComplete.has(commit)) this.#expected.add(commit);
  }

  /** The branch's tip as the remote has it now, or null if it has no such branch. */
  fetchBranch(remote: Remote, branch: string): Promise<string | null> {
    return this.#enqueue(async () => {
      // The branch is named in full so that git cannot prefer a tag. Our ref is a hash, because branches `a` and `a/b`
      // cannot both be refs.
      const ref = `refs/guard/branches/${hash("sha256", branch)}`;
      const refspec = `+refs/heads/${branch}:${ref}`;
      if (!(await this.#fetchWithExpected(remote, refspec)) && !(await this.#fetch(remote, [refspec]))) return null;
      const tip = await this.#fetchedTip(branch);
      this.#isComplete.set(tip, true);
      this.#asked.add(tip);
      return tip;
    });
  }

  /** Fetches by id, so that no ref can move in between. Returns the commits that the remote no longer has. */
  async fetchCommits(remote: Remote, commits: string[]): Promise<string[]> {
    for (const commit of commits) this.#asked.add(commit);
    const unknown = (): string[] => [...new Set(commits)].filter((commit) => !this.#isComplete.has(commit));
    if (unknown().length > 0 || !existsSync(this.dir.path))
      await this.#enqueue(() => this.#fetchById(remote, unknown()));
    return commits.filter((commit) => this.#isComplete.get(commit) === false);
  }

  /** Drops every commit that is not in `kept` and that nobody has asked for since the last compaction. */
  async compact(kept: string[]): Promise<void> {
    await this.#enqueue(async () => {
      const wanted = new Set([...kept, ...this.#asked]);
      this.#asked.clear();
      for (const commit of [...this.#isComplete.keys()]) if (!wanted.has(commit)) this.#isComplete.delete(commit);
      const whole = [...wanted].filter((commit) => this.#isComplete.get(commit));
      await keepRefsFor(this.dir, wanted, whole);
    });
    await collectGarbage(this.dir);
  }

  discard(): Promise<void> {
    return this.#queue.add(async () => {
      if (!existsSync(this.dir.path)) return;
      // It is renamed first, so that a crash never leaves half a clone at its path.
      const draft = `${this.dir.path}.draft-${randomBytes(4).toString("hex")}`;
      this.generation++;
      await rename(this.dir.path, draft);
      await rm(draft, { recursive: true, force: true, maxRetries: 3 });
    });
  }

  /** Fetches the branch with the expected commits. Returns false if there are none, or if that fails. */
  async #fetchWithExpected(remote: Remote, refspec: string): Promise<boolean> {
    const commits = [...this.#expected];
    this.#expected.clear();
    if (commits.length === 0 || !(await this.#fetch(remote, [refspec, ...commits.map(pinning)]).catch(() => false)))
      return false;
    for (const commit of commits) this.#isComplete.set(commit, true);
    return true;
  }

  async #fetchedTip(branch: string): Promise<string> {
    const lines = (await readFile(join(this.dir.path, "FETCH_HEAD"), "utf8")).split("\n");
    const [tip] = lines.findLast((line) => line.includes(`\tbranch '${branch}' of `))?.split("\t") ?? [];
    if (!tip) throw GitError.of(FETCH, `it did not record the tip of ${branch}`);
    return tip;
  }

  async #fetchById(remote: Remote, commits: string[]): Promise<void> {
    if (commits.length === 0) return;
    if (await this.#fetch(remote, commits.map(pinning)))
      for (const commit of commits) this.#isComplete.set(commit, true);
    else if (commits.length === 1)
      for (const commit of commits) this.#isComplete.set(commit, false, { ttl: ASK_AGAIN_MS });
    else {
      // One missing commit fails the whole fetch, so halve the list to get the others.
      const half = Math.ceil(commits.length / 2);
      for (const some of [commits.slice(0, half), commits.slice(half)]) await this.#fetchById(remote, some);
    }
  }

  async #fetch(remote: Remote, refspecs: string[]): Promise<boolean> {
    const args = [...FETCH, "--stdin", "--", remote.url];
    const input = `${refspecs.join("\n")}\n`;
    const { code, stderr } = await git(this.dir, args, { ...transferOptions(remote), input, allowExit: [1, 128] });
    if (code !== 0 && !NO_SUCH_COMMIT.test(stderr)) throw GitError.of(args, stderr);
    return code === 0;
  }

  #enqueue<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue.add(async () => {
      await this.#open();
      return work().catch((error: unknown) => {
        this.#isOpen = false;
        throw error;
      });
    });
  }

  async #open(): Promise<void> {
    if (!existsSync(this.dir.path)) {
      await createFolderAtomically(this.dir.path, initGitDir);
      this.#isComplete.clear();
      this.generation++;
      this.#onCreated();
    } else if (!this.#isOpen) {
      // A git that was killed leaves its lock behind, and every later fetch would fail on it.
      const refs = join(this.dir.path, "refs");
      const locks = (await readdir(refs, { recursive: true }).catch(() => [])).filter((name) => name.endsWith(".lock"));
      await Promise.all([...locks, "../packed-refs.lock"].map((name) => rm(join(refs, name), { force: true })));
    }
    this.#isOpen = true;
  }
}

function pinning(commit: string): string {
  return `${commit}:${COMMIT_REFS}${commit}`;
}
