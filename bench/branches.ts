import { execFile } from "node:child_process";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Command } from "commander";
import { gitEnv, numberedLines, WorkTree } from "../test/support/work-tree.js";
import { measured } from "./cost.js";
import { inScratchFolder } from "./scratch-folder.js";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const LINES_APART = 5;

interface Options {
  few: number;
  many: number;
}

export function addBranches(program: Command): void {
  program
    .command("branches")
    .description(
      "time the first `status --quick` with few and with many branches that each edit their own line of one file",
    )
    .option("--few <n>", "the smaller number of branches", Number, 10)
    .option("--many <n>", "the larger number", Number, 100)
    .action((options: Options) => inScratchFolder((folder) => compare(folder, options)));
}

async function compare(folder: string, { few, many }: Options): Promise<void> {
  const rows = [];
  for (const branches of [0, few, many]) {
    const tree = await withBranches(join(folder, `${branches}`), branches, many);
    rows.push({ branches, ...(await firstStatus(tree)) });
  }
  console.table(rows);
  const [none = 0, small = 0, large = 0] = rows.map((row) => row["CPU ms"]);
  console.log(
    `${many / few} times the branches take ${(large / small).toFixed(1)} times the CPU time,`,
    `or ${((large - none) / (small - none)).toFixed(1)} without the time to start.`,
  );
}

async function withBranches(folder: string, branches: number, most: number): Promise<WorkTree> {
  const tree = new WorkTree(join(folder, "primary"));
  await mkdir(tree.path, { recursive: true });
  await tree.git("init", "--quiet", "--initial-branch=main");
  await tree.commit({ "shared.txt": numberedLines(most * LINES_APART) });
  for (let number = 1; number <= branches; number++) {
    const task = new WorkTree(join(folder, `task-${number}`));
    await tree.git("worktree", "add", "--quiet", task.path);
    await task.commit({ "shared.txt": [`line ${number * LINES_APART}.`, "Changed."] });
  }
  return tree;
}

async function firstStatus({ path }: WorkTree): Promise<Record<"wall ms" | "CPU ms" | "trial merges", number>> {
  const log = join(path, "..", "calls");
  // The Guard's own git inherits no variable that would trace it, so a script ahead of it on the path counts.
  const shim = new WorkTree(join(path, "..", "bin"));
  await shim.write({ git: `#!/bin/sh\necho "$1" >> '${log}'\nPATH='${gitEnv.PATH}' exec git "$@"\n` });
  await shim.shell("chmod +x git");
  const env = { ...gitEnv, PATH: `${shim.path}:${gitEnv.PATH}` };
  const options = { cwd: path, env, maxBuffer: 2 ** 28 };
  const [, { wall, cpu }] = await measured(() =>
    promisify(execFile)(process.execPath, [CLI, "status", "--quick"], options),
  );
  return {
    "wall ms": Math.round(wall * 1000),
    "CPU ms": Math.round(cpu * 1000),
    "trial merges": (await readFile(log, "utf8")).split("merge-tree").length - 1,
  };
}
