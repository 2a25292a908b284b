import { setTimeout as sleep } from "node:timers/promises";
import { folderUsers } from "../git/worktree/processes.js";
import { gitStillRunning } from "../messages/worktree/refusals.js";
import type { Refusal } from "../model/worktree/manifest.js";

const POLL_MS = 100;
const POLLS = 150;

/** git outlives a killed parent. Recovery must not mistake its work in progress for wreckage. */
export async function awaitLeftoverGit(path: string): Promise<Refusal | undefined> {
  for (let polls = 0; ; polls++) {
    const git = (await folderUsers(path)).find(({ name }) => name === "git");
    if (!git) return undefined;
    if (polls === POLLS) return gitStillRunning(path, git.pid);
    await sleep(POLL_MS);
  }
}
