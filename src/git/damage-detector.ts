import { existsSync } from "node:fs";
import type { Clone } from "./clone.js";
import { git } from "./git-dir.js";
import { TRANSFER_DEADLINE_MS } from "./remote.js";

/** git's errors for an object that it cannot read. No ref need lead to it, so a walk of history may not find it. */
const CORRUPTION =
  /(loose|packed) object \w+ \(stored in .*\) is corrupt|object file \S.*\/\w{38,} is empty|error: inflate: /;
const MAY_BE_DAMAGE = /\bgit \S+ failed|\b(object|blob)\b|\bpack/;
/** Looking for damage walks all of history, so repeated errors may spend at most this share of the time on it. */
const CHECKING_SHARE = 0.02;

/** Finds out whether a damaged clone is behind an error, and discards it if so. */
export class DamageDetector {
  #check: Promise<boolean> | undefined;
  #nextCheckAt = 0;

  constructor(private readonly clone: Clone) {}

  /** With `urgent` it looks even if it has just done so. That is for an error that will not recur. */
  async discardIfDamaged(error: string, { urgent = false } = {}): Promise<boolean> {
    if (!existsSync(this.clone.dir.path)) return false;
    const mayWalk = urgent || performance.now() >= this.#nextCheckAt;
    const isDamaged = CORRUPTION.test(error) || (mayWalk && MAY_BE_DAMAGE.test(error) && (await this.#lacksObjects()));
    if (isDamaged) await this.clone.discard();
    return isDamaged;
  }

  #lacksObjects(): Promise<boolean> {
    const start = performance.now();
    const options = { deadlineMs: TRANSFER_DEADLINE_MS, allowExit: [1, 128] };
    this.#check ??= git(this.clone.dir, ["rev-list", "--objects", "--all", "--quiet"], options)
      .then(({ code }) => code !== 0)
      .finally(() => {
        this.#check = undefined;
        this.#nextCheckAt = start + (performance.now() - start) / CHECKING_SHARE;
      });
    return this.#check;
  }
}
