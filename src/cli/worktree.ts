import type { Command } from "commander";
import { requireGit } from "../git/run.js";

/** Loaded on use, so that --help stays quick. */
async function actions() {
  await requireGit();
  return import("./worktree-actions.js");
}

const BASE = [
  "--base <branch>",
  "the branch that the work starts from (default: the remote's default branch)",
] as const;
const REMOTE = ["--remote <name>", "the remote that has the base (default: origin, or the only one)"] as const;
const STALE = ["--allow-stale-base", "if the fetch fails, accept the commit that was last fetched"] as const;
const REASON = ["--reason <text>", "why you override; it is recorded with your name and the time"] as const;

export function addWorktree(program: Command): void {
  const worktree = program.command("worktree").description("give each task a worktree, from creation to clean-up");

  worktree
    .command("create")
    .description("start a branch on the freshly fetched base, in a worktree of its own, and set that up")
    .argument("<branch>", "the new branch")
    .option(
      "--path <folder>",
      "an empty or new folder outside every checkout (default: in <repository>.worktrees, beside the repository)",
    )
    .option(...BASE)
    .option(...REMOTE)
    .option(...STALE)
    .option(...REASON)
    .action(async (branch, options) => (await actions()).create(branch, options));

  worktree
    .command("adopt")
    .description("take over a worktree that another tool made, without changing any file")
    .argument("<path>", "the worktree's folder")
    .option(...BASE)
    .option(...REMOTE)
    .action(async (path, options) => (await actions()).adopt(path, options));

  worktree
    .command("setup")
    .description("copy the included files that a worktree lacks, and run the set-up command there")
    .argument("[branch]", "the worktree's branch (default: the one checked out)")
    .action(async (branch, options) => (await actions()).setup(branch, options));

  worktree
    .command("run")
    .description("run a command in a worktree, which nobody else may use until it ends")
    .usage("[options] <branch> -- <command...>")
    .argument("<branch>", "the worktree's branch")
    .argument("<command...>", "the program and its arguments")
    .action(async (branch, command, options) => (await actions()).run(branch, command, options));

  worktree
    .command("rebase")
    .description("rebase onto the freshly fetched base; a conflict changes nothing")
    .argument("[branch]", "the worktree's branch (default: the one checked out)")
    .option("--base <branch>", "the branch to rebase onto (default: the recorded one)")
    .option(...STALE)
    .option(...REASON)
    .action(async (branch, options) => (await actions()).rebase(branch, options));

  worktree
    .command("update")
    .description("merge the freshly fetched target into a branch; a conflict that cannot be settled changes nothing")
    .argument("[branch]", "the branch (default: the one checked out)")
    .option("--target <name>", "the branch to merge in (default: a managed worktree's base, else the default branch)")
    .option(...REMOTE)
    .action(async (branch, options) => (await actions()).update(branch, options));

  worktree
    .command("list")
    .description("list the worktrees, with their states and claims")
    .option("--all", "include the removed ones")
    .action(async (options) => (await actions()).list(options));

  worktree
    .command("cleanup")
    .description("remove a worktree unless work would be lost; the branch is kept")
    .argument("[branch]", "the worktree's branch (default: only list the candidates)")
    .option("--dry-run", "say what would happen")
    .option("--force", "override the blockers that allow it, after saving uncommitted work to a ref")
    .option(...REASON)
    .action(async (branch, options) => (await actions()).cleanup(branch, options));

  for (const command of worktree.commands) {
    command
      .option("--repo <path>", "the repository, which may be bare", ".")
      .option("--json", "print one JSON document");
  }
}
