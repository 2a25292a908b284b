import { setTimeout as sleep } from "node:timers/promises";
import { folderUsers } from "../git/worktree/processes.js";
import { gitStillRunning } from "../messages/worktree/refusals.js";
import type { Refusal } from "../model/worktree/manifest.js";

const POLL_MS = 100;
const POLLS = 150;

/** git can outlive a killed parent. Recovery waits for it, so as not to undo work that is still in progress. */
export async function awaitLeftoverGit(path: string): Promise<Refusal | undefined> {
  for (let polls = 0; ; polls++) {
    const git = (await folderUsers(path)).find(({ name }) => name === "git");
    if (!git) return undefined;
    if (polls === POLLS) return gitStillRunning(path, git.pid);
    await sleep(POLL_MS);
  }
}
