import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { type GitDir, initGitDir } from "../git/git-dir.js";
import { presentCommits } from "../git/objects.js";
import { fetchForMerge } from "../git/partial-clone.js";
import { createFolderAtomically } from "../git/temporary-folders.js";
import { commitAt } from "../git/user-refs.js";
import { isPartialClone } from "../git/user-repository.js";
import { fetchTip, track } from "../git/user-transfer.js";
import type { Workspace } from "../worktrees/workspace.js";
import { type Destination, localRefOf } from "./destination.js";

/** A git directory that shares the user's objects and none of their configuration, so no merge driver of theirs runs. */
export class BorrowedClone {
  readonly dir: GitDir;
  /** Commits whose whole history is here. A fetch that was killed can leave one without. */
  readonly #whole = new LRUCache<string, true>({ max: 10_000 });
  readonly #completed = new LRUCache<string, true>({ max: 1000 });
  readonly #tracked = new Map<string, string | undefined>();

  constructor(
    readonly workspace: Workspace,
    readonly remote: Destination["remote"],
  ) {
    this.dir = { path: join(workspace.folder, "merging.git"), objects: workspace.repository.objects };
  }

  async open(): Promise<void> {
    const { commonDir, objectFormat } = this.workspace.repository;
    if (!existsSync(this.dir.path))
      await createFolderAtomically(this.dir.path, (draft) => initGitDir(draft, objectFormat));
    // Any fetch may have moved a shallow clone's boundary.
    const [theirs, ours] = [join(commonDir, "shallow"), join(this.dir.path, "shallow")];
    if (!existsSync(theirs)) return rm(ours, { force: true });
    const draft = `${ours}.${randomUUID()}`;
    await copyFile(theirs, draft);
    await rename(draft, ours);
  }

  get isShallow(): boolean {
    return existsSync(join(this.dir.path, "shallow"));
  }

  noteWhole(commit: string): void {
    this.#whole.set(commit, true);
  }

  /** The branch's tip as the user's own refs show it. */
  async lastSeenTip(target: string): Promise<string | null> {
    const tip = await commitAt(this.workspace.home, localRefOf({ remote: this.remote, target }));
    this.#tracked.set(target, tip);
    if (tip !== undefined) this.noteWhole(tip);
    return tip ?? null;
  }

  /** The branch's tip as the remote has it now. */
  async fetchTip(target: string): Promise<string | null> {
    const { workspace, remote } = this;
    if (remote === undefined) return this.lastSeenTip(target);
    const tip = await fetchTip(workspace.home, remote, target, (commit) => this.#whole.has(commit));
    if (tip === null) return null;
    if (!this.#whole.has(tip)) await this.open();
    this.noteWhole(tip);
    if (this.#tracked.get(target) !== tip) await track(workspace.home, remote, target, tip);
    this.#tracked.set(target, tip);
    return tip;
  }

  /** In a partial clone, fetches what judging these heads on `tip` will read. */
  async completeFor(tip: string | null, heads: string[]): Promise<void> {
    if (tip === null || !isPartialClone(this.workspace.repository)) return;
    const lacking = heads.filter((head) => !this.#completed.has(`${tip} ${head}`));
    if (lacking.length > 0) await fetchForMerge(this.workspace.home, tip, lacking);
    for (const head of lacking) this.#completed.set(`${tip} ${head}`, true);
  }

  /** Every head is one of the user's own, so there is nothing to fetch. */
  async missingOf(commits: string[]): Promise<string[]> {
    const unknown = commits.filter((commit) => !this.#whole.has(commit));
    const present = await presentCommits(this.dir, unknown);
    for (const commit of present) this.noteWhole(commit);
    return unknown.filter((commit) => !present.includes(commit));
  }
}
