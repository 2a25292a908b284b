// Where a removed worktree's irreplaceable files go. No ref holds them, so no push can carry them.
import { randomUUID } from "node:crypto";
import { cp, lstat, mkdir, readdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { KeptFolder } from "../model/worktree/cleanup.js";
import type { Aside } from "../model/worktree/manifest.js";
import { folderNameOf } from "../model/worktree/names.js";
import { worktreeRecords } from "../store/worktrees.js";
import { exists } from "./placement.js";
import type { Workspace } from "./workspace.js";

export function newKeptFolder({ folder }: Workspace, branch: string): string {
  return join(folder, "kept", `${folderNameOf(branch)}.kept-${randomUUID().slice(0, 8)}`);
}

/** Each path arrives whole or not at all, so this is safe to repeat. */
export async function moveAside(from: string, { to, paths }: Aside): Promise<void> {
  // The worktree's own folders may have been all that hid a secret from other users.
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  for (const path of paths) {
    const [source, destination] = [join(from, path), join(to, path)];
    if (!exists(source) || exists(destination)) continue;
    await mkdir(dirname(destination), { recursive: true });
    await rename(source, destination).catch(async (error: NodeJS.ErrnoException) => {
      if (error.code !== "EXDEV") throw error;
      await copyAcrossDisks(source, `${to}.partial`);
      await rename(`${to}.partial`, destination);
    });
  }
}

async function copyAcrossDisks(source: string, draft: string): Promise<void> {
  const holdsData = (path: string) => lstat(path).then((stats) => !stats.isSocket() && !stats.isFIFO());
  await rm(draft, { recursive: true, force: true });
  await cp(source, draft, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: holdsData });
}

/** Every kept folder that is still there, also where its record has been lost. */
export async function allKeptFolders({ store, folder }: Workspace): Promise<KeptFolder[]> {
  const recorded = (await worktreeRecords(store.db, {})).flatMap(({ manifest }) => manifest?.keptFolders ?? []);
  const names = await readdir(join(folder, "kept")).catch(() => []);
  const folders = [...new Set([...recorded, ...names.map((name) => join(folder, "kept", name))])];
  return Promise.all(folders.filter(exists).map(async (path) => ({ path, bytes: await bytesIn([path]) })));
}

/** Links are not followed, and what cannot be read counts for nothing. */
export async function bytesIn(paths: string[]): Promise<number> {
  let bytes = 0;
  for (const path of paths) {
    const stats = await lstat(path).catch(() => undefined);
    const names = stats?.isDirectory() ? await readdir(path).catch(() => []) : undefined;
    bytes += names ? await bytesIn(names.map((name) => join(path, name))) : (stats?.size ?? 0);
  }
  return bytes;
}
