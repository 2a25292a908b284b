import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { NO_FREE_PORTS } from "../messages/worktree/set-up.js";
import { UserError } from "../model/user-error.js";
import { freePortBlock } from "../model/worktree/ports.js";
import { tryLock } from "../store/file-lock.js";
import { exists } from "./placement.js";
import type { Workspace } from "./workspace.js";

/** The first of the folder's ten ports. They are its own for as long as it exists. */
export async function reservePorts(workspace: Workspace, folder: string): Promise<number> {
  for (;;) {
    const unlock = await tryLock(workspace.folder, "ports.lock");
    if (unlock) return reserve(join(workspace.folder, "ports"), folder).finally(unlock);
    await sleep(20);
  }
}

/** Each reservation is a file that is named after its first port, and holds its folder's path. */
async function reserve(reservations: string, folder: string): Promise<number> {
  await mkdir(reservations, { recursive: true });
  const taken: number[] = [];
  for (const port of await readdir(reservations)) {
    const holder = await readFile(join(reservations, port), "utf8");
    if (holder === folder) return Number(port);
    if (exists(holder)) taken.push(Number(port));
    else await rm(join(reservations, port));
  }
  const port = freePortBlock(folder, taken);
  if (port === undefined) throw new UserError(NO_FREE_PORTS);
  await writeFile(join(reservations, String(port)), folder);
  return port;
}
