import { type Command, Option } from "commander";
import { addRepositoryOptions } from "./repository-options.js";

const LISTS = {
  files: "paths, folders or globs that the work will change",
  symbols: "definitions that it will change: name, Type.member or path#name",
  dependencies: "names or paths that it relies on",
  after: "pull requests or branches that must land first",
  reverts: "pull requests or commits that it undoes on purpose",
};

export function addDeclare(program: Command): void {
  const command = program
    .command("declare")
    .description("say what a branch will change and rely on; separate a list with commas, or repeat its option")
    .argument("[branch]", "the branch, which need not exist yet (default: the one checked out)")
    .option("--branch <name>", "the same as the argument")
    .option("--agent <name>", "who does the work")
    .option("--intent <text>", "what it is for");
  for (const [key, meaning] of Object.entries(LISTS)) {
    command.option(`--${key} <list>`, meaning, (text, earlier?: string) => (earlier ? `${earlier}\n${text}` : text));
  }
  const content = ["agent", "intent", "declaration", ...Object.keys(LISTS)];
  command
    .option("--declaration <yaml file>", "read the same keys from a file, or from standard input with -")
    .addOption(
      new Option("--heartbeat", "keep the declaration for another 10 minutes").conflicts([...content, "release"]),
    )
    .addOption(new Option("--release", "end the declaration").conflicts(content));
  addRepositoryOptions(command).action(async (branch: string | undefined, options) =>
    (await import("./declare-action.js")).declare({ ...options, branch: branch ?? options.branch }),
  );
}
