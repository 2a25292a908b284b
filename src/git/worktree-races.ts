import { setTimeout as sleep } from "node:timers/promises";
import { GitError } from "./run.js";

const HALF_MADE_WORKTREE = /(bad object|failed to read) .*worktrees\//;
const MOST_TRIES = 6;

/** A command that reads every worktree fails while another process adds or removes one, so it is retried. */
export async function retryOnWorktreeRace<T>(command: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await command();
    } catch (error) {
      if (!(error instanceof GitError && HALF_MADE_WORKTREE.test(error.message)) || tries === MOST_TRIES) throw error;
      await sleep(tries * 100);
    }
  }
}
