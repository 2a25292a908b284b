import { type Command, InvalidArgumentError } from "commander";
import { requireGit } from "../git/run.js";
import { conflictReplayInTerminal } from "../messages/conflict-replay.js";
import { progressLine, replayInTerminal } from "../messages/replay.js";
import type { Landed } from "../model/replay.js";
import { EXIT } from "./exit-codes.js";
import { CLEAR_LINE } from "./progress.js";

interface ReplayOptions {
  repo: string;
  target?: string;
  last: number;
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
    .action((options: ReplayOptions) => (options.conflicts ? runConflictReplay(options) : runReplay(options)));
}

async function runReplay({ json, ...options }: ReplayOptions): Promise<void> {
  // Loaded on use, so that --help stays quick.
  const [{ replay }, { startAnalyst }] = await Promise.all([
    import("../analysis/replay/replay.js"),
    import("../analysis/analyst.js"),
    requireGit(),
  ]);
  // Neighbouring merges share most of their files, so one warm worker beats several cold ones.
  const analyst = startAnalyst({ workers: 1 });
  const signal = interruption();
  signal.addEventListener("abort", () => analyst.close());

  const report = await replay({ ...options, onProgress: showProgress, signal }, analyst.judge).finally(() => {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    return analyst.close();
  });
  console.log(json ? JSON.stringify(report, null, 2) : replayInTerminal(report));
  process.exitCode = report.isInterrupted ? EXIT.interrupted : EXIT.ok;
}

async function runConflictReplay({ json, ...options }: ReplayOptions): Promise<void> {
  const [{ replayConflicts }] = await Promise.all([import("../analysis/replay/conflicts.js"), requireGit()]);
  const report = await replayConflicts({ ...options, onProgress: showProgress, signal: interruption() }).finally(() => {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  });
  console.log(json ? JSON.stringify(report, null, 2) : conflictReplayInTerminal(report));
  process.exitCode = report.isInterrupted ? EXIT.interrupted : EXIT.ok;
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
