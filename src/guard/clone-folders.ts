// Processes may share a data folder, but not a clone.
import { readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { tryLock } from "../store/file-lock.js";

const LOCKS = "locks";

/** The first of `clones`, `clones-2` and so on that no live process has. */
export async function takeClonesFolder(dataFolder: string): Promise<{ path: string; leave(): Promise<void> }> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? "clones" : `clones-${number}`;
    const leave = await tryLock(join(dataFolder, LOCKS), name);
    if (leave) return { path: resolve(dataFolder, name), leave };
  }
}

/** Nobody tends the folder of a process that has gone. */
export async function removeLeftClonesFolders(dataFolder: string): Promise<void> {
  const locks = join(dataFolder, LOCKS);
  for (const name of (await readdir(locks)).filter((name) => /^clones(-\d+)?$/.test(name))) {
    const leave = await tryLock(locks, name);
    if (leave) await rm(join(dataFolder, name), { recursive: true, force: true }).finally(leave);
  }
}
