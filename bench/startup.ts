import { spawnSync } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { BUILT_CLI } from "../test/support/cli.js";
import { gitEnv, WorkTree } from "../test/support/work-tree.js";
import { inScratchFolder } from "./scratch-folder.js";

interface Options {
  branches: number;
  runs: number;
}

export function addStartup(program: Command): void {
  program
    .command("startup")
    .description("time `hook`, and `status` on unchanged branches, beside starting bare Node")
    .option("--branches <n>", "how many worktrees, each with a commit to a file of its own", Number, 40)
    .option("--runs <n>", "how often each is timed, in turn with the others", Number, 9)
    .action((options: Options) => inScratchFolder((folder) => compare(folder, options)));
}

async function compare(folder: string, { branches, runs }: Options): Promise<void> {
  const primary = new WorkTree(join(folder, "primary"));
  await mkdir(primary.path);
  await primary.git("init", "--quiet", "--initial-branch=main");
  await primary.commit({ "README.md": "Start.\n" });
  for (let number = 1; number <= branches; number++) {
    const task = new WorkTree(join(folder, `task-${number}`));
    await primary.git("worktree", "add", "--quiet", task.path);
    await task.commit({ [`${number}.txt`]: "Work.\n" });
  }

  const commands = { "bare Node": ["-e", ""], status: [BUILT_CLI, "status"], hook: [BUILT_CLI, "hook"] };
  // The first round judges the branches and writes the hook's snapshot.
  const [, ...rounds] = Array.from({ length: runs + 1 }, (_, round) =>
    Object.values(commands).map((args) => time(args, primary.path, round)),
  );
  const medians = Object.keys(commands).map((_, index) => median(rounds.map((round) => round[index] ?? 0)));
  console.table(
    Object.keys(commands).map((command, index) => {
      const [bare = 0, own = 0] = [medians[0], medians[index]];
      return { command, "median ms": Math.round(own), "times bare Node": Number((own / bare).toFixed(1)) };
    }),
  );
}

/** Each round is a new session, so that the hook has something to say. */
function time(args: string[], cwd: string, round: number): number {
  const event = { hook_event_name: "PreToolUse", session_id: `${round}`, cwd, tool_input: { file_path: "1.txt" } };
  const began = performance.now();
  const { stdout } = spawnSync(process.execPath, args, { cwd, env: gitEnv, input: JSON.stringify(event) });
  const took = performance.now() - began;
  if (args[0] === BUILT_CLI && !stdout.includes("task-1")) throw new Error(`${args[1]} did not name the branch.`);
  return took;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
