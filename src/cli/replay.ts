import { type Command, InvalidArgumentError } from "commander";
import type { ReplayRequest } from "../analysis/replay/replay.js";
import { requireGit } from "../git/run.js";
import { conflictReplayInTerminal } from "../messages/conflict-replay.js";
import { progressLine, replayInTerminal } from "../messages/replay.js";
import type { ConflictReplay } from "../model/conflict-replay.js";
import type { Landed, Replay } from "../model/replay.js";
import { EXIT } from "./exit-codes.js";
import { CLEAR_LINE } from "./progress.js";

interface ReplayOptions extends Pick<ReplayRequest, "repo" | "target" | "last"> {
  json?: boolean;
  conflicts?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command("replay")
    .description("report what the rules would have said of past merges, without changing the repository")
    .option("--last <n>", "how many merges to go back", countOf, 100)
    .option("--target <ref>", "the branch that they landed on (default: as for check, else HEAD)")
    .option("--repo <path>", "the repository, which may be bare", ".")
    .option("--conflicts", "compare how past text conflicts are settled with what their authors committed")
    .option("--json", "print one JSON document")
    .action(async ({ json, conflicts, ...options }: ReplayOptions) => {
      await requireGit();
      const request = { ...options, onProgress: showProgress, signal: interruption() };
      const report = await (conflicts ? replayConflicts(request) : replayMerges(request)).finally(() => {
        if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
      });
      if (json) console.log(JSON.stringify(report, null, 2));
      else console.log(report.schema === "replay/v1" ? replayInTerminal(report) : conflictReplayInTerminal(report));
      process.exitCode = report.isInterrupted ? EXIT.interrupted : EXIT.ok;
    });
}

// The analysis is loaded on use, so that --help stays quick.
async function replayMerges(request: ReplayRequest): Promise<Replay> {
  const { replay } = await import("../analysis/replay/replay.js");
  const { startAnalyst } = await import("../analysis/analyst.js");
  // Neighbouring merges share most of their files, so one warm worker beats several cold ones.
  const analyst = startAnalyst({ workers: 1 });
  request.signal?.addEventListener("abort", analyst.close);
  return replay(request, analyst.judge).finally(analyst.close);
}

async function replayConflicts(request: ReplayRequest): Promise<ConflictReplay> {
  return (await import("../analysis/replay/conflicts.js")).replayConflicts(request);
}

function interruption(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  return stop.signal;
}

function showProgress(merge: Omit<Landed, "kind">, done: number, total: number): void {
  const { stderr } = process;
  const line = progressLine(merge, done, total);
  // A line that wraps could not be overwritten.
  stderr.write(stderr.isTTY ? CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1) : `${line}\n`);
}

function countOf(text: string): number {
  if (!/^\d+$/.test(text.trim()) || Number(text) < 1) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}
