import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { type GitDir, initGitDir } from "../git/git-dir.js";
import { presentCommits } from "../git/history.js";
import type { Owner } from "../git/owner.js";
import { readRef } from "../git/owner-refs.js";
import { announcedTip, fetchObjects, track } from "../git/owner-transfer.js";
import { publishFolder } from "../git/publish-folder.js";
import { type Destination, localRefOf } from "./destination.js";

const MOST_FETCHES = 3;

/** A git directory that shares the user's objects and none of their configuration, so no merge driver of theirs runs. */
export class BorrowedClone {
  readonly dir: GitDir;
  /** Commits whose whole history is here. A fetch that was killed can leave one without. */
  readonly #whole = new LRUCache<string, true>({ max: 10_000 });
  readonly #tracked = new Map<string, string | undefined>();

  constructor(
    readonly owner: Owner,
    readonly remote: Destination["remote"],
    path: string,
  ) {
    this.dir = { path, objects: owner.repository.objects };
  }

  async open(): Promise<void> {
    const { commonDir, objectFormat } = this.owner.repository;
    if (!existsSync(this.dir.path)) await publishFolder(this.dir.path, (draft) => initGitDir(draft, objectFormat));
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
    const tip = (await readRef(this.owner, localRefOf({ remote: this.remote, target })))?.commit;
    this.#tracked.set(target, tip);
    if (tip !== undefined) this.noteWhole(tip);
    return tip ?? null;
  }

  /** The branch's tip as the remote has it now. Objects travel only if some are missing. */
  async fetchTip(target: string): Promise<string | null> {
    const { owner, remote } = this;
    if (remote === undefined) return this.lastSeenTip(target);
    for (let fetches = 0; fetches < MOST_FETCHES; fetches++) {
      const tip = await announcedTip(owner, remote, target);
      if (tip === null) return null;
      // Another process here may have fetched or pushed it.
      if (!this.#whole.has(tip) && (await this.lastSeenTip(target)) !== tip) {
        await fetchObjects(owner, remote, target);
        await this.open();
        // The branch was rewound between the two requests.
        if ((await this.missingOf([tip])).length > 0) continue;
      }
      if (this.#tracked.get(target) !== tip) await track(owner, remote, target, tip);
      this.#tracked.set(target, tip);
      return tip;
    }
    throw new Error(`${remote} does not serve the commit that it announces for ${target}.`);
  }

  /** Every head is one of the user's own, so there is nothing to fetch. */
  async missingOf(commits: string[]): Promise<string[]> {
    const unknown = commits.filter((commit) => !this.#whole.has(commit));
    const present = await presentCommits(this.dir, unknown);
    for (const commit of present) this.noteWhole(commit);
    return unknown.filter((commit) => !present.includes(commit));
  }
}
