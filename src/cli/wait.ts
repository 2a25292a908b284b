import { type Command, InvalidArgumentError } from "commander";
import { withOwnBranch } from "../client/own-branch.js";
import { EXIT } from "./exit-codes.js";
import { tellEachWait } from "./progress.js";
import { addRepositoryOptions, type RepositoryOptions } from "./repository-options.js";

type WaitOptions = RepositoryOptions & { timeout?: number };

const EXIT_OF = { done: EXIT.ok, blocked: EXIT.refused, "needs-agent": EXIT.refused, waiting: EXIT.timedOut };

export function addWait(program: Command): void {
  const command = program
    .command("wait")
    .description("wait until a branch has landed, or is blocked or needs its agent, and print all that there is to do")
    .argument("[branch]", "the branch (default: the one checked out)")
    .option("--timeout <seconds>", "stop waiting after this long", parseSeconds);
  addRepositoryOptions(command).action(async (typed: string | undefined, given: WaitOptions) => {
    const { json, timeout = Number.POSITIVE_INFINITY, ...options } = given;
    const { waitForCard } = await import("../client/wait-for-card.js");
    const { waitedInTerminal, waitedText } = await import("../messages/waited.js");
    await withOwnBranch({ ...options, branch: typed, env: process.env }, async (client, { name: branch }) => {
      const waiting = { timeoutMs: timeout * 1000, onWait: tellEachWait() };
      const { outcome, card } = await waitForCard(client, { repo: options.repo, branch }, waiting);
      const document = { mode: client.mode, outcome, reason: waitedText(outcome, card), ...card };
      console.log(json ? JSON.stringify(document, null, 2) : waitedInTerminal(outcome, card));
      process.exitCode = EXIT_OF[outcome];
    });
  });
}

function parseSeconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text.trim())) throw new InvalidArgumentError("Give a number of seconds, such as 600.");
  return Number(text);
}
