import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { hasServers } from "../scaled/servers.js";
import type { Strike } from "./lane.js";
import { reportOf } from "./report.js";
import { type Options, runChaos } from "./run.js";
import { WAYS } from "./schedule.js";

function wholeNumber(least: number, most: number) {
  return (text: string): number => {
    const isInRange = /^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most;
    if (!isInRange) throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
    return Number(text);
  };
}

function existingFile(path: string): string {
  if (!existsSync(path)) throw new InvalidArgumentError("There is no such file.");
  return resolve(path);
}

const program = new Command("npm run chaos --")
  .description("Strikes real landings with a seeded schedule of faults, then checks the remote and the database.")
  .option("--seed <n>", "decides the schedule", wholeNumber(0, 2 ** 32), 1)
  .option("--faults <n>", "how many faults strike", wholeNumber(0, 10_000), 30)
  .addOption(new Option("--setup <name>", "what runs").choices(["embedded", "scaled"]).default("embedded"))
  .option("--repositories <n>", "how many repositories share the faults and the cards", wholeNumber(1, 100), 3)
  .addOption(new Option("--way <name>", "how every repository lands; otherwise they differ").choices(WAYS))
  .option("--cards <n>", "how many cards agents open before the faults begin", wholeNumber(0, 10_000), 0)
  .option("--agents <n>", "how many agents a repository has, each with one card at a time", wholeNumber(1, 10_000), 100)
  .option("--per-hour <n>", "open the cards at this pace, and check GitHub's budgets", wholeNumber(100, 30_000))
  .option("--ci-seconds <n>", "how long a run of CI takes on average", wholeNumber(0, 120), 3)
  .option("--sweep-seconds <n>", "the time between the Guard's sweeps", wholeNumber(1, 600))
  .option("--volley <n>", "how many of a repository's faults are ordered to share landings", wholeNumber(1, 1000), 20)
  .option("--minutes <n>", "open and strike no more after so long, and check what has happened", wholeNumber(1, 10_000))
  .option("--bin <file>", "the cli/main.js of another build to run", existingFile)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2));
const options = program.parse().opts<Options>();
if (options.faults + options.cards === 0) program.error("With no faults and no cards there is nothing to check.");
if (options.setup === "scaled" && !hasServers) program.error("The scaled set-up needs PostgreSQL and Redis installed.");

const stop = new AbortController();
// Not `once`: on Ctrl-C both the terminal and npm send the signal, and the second must not cut the clean-up short.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort(new Error("Stopped.")));

let struck = 0;
function onStrike({ kind, stage, repository, effect }: Strike): void {
  const time = new Date().toISOString().slice(11, 23);
  console.error(`${time} ${++struck}/${options.faults} acme/app-${repository + 1} ${kind} at ${stage}: ${effect}`);
}

try {
  const result = await runChaos({ ...options, signal: stop.signal, onStrike });
  console.log(reportOf(result));
  process.exitCode = result.failures.length > 0 ? 1 : 0;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
