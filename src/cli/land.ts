import type { Command } from "commander";
import { requireGit } from "../git/run.js";
import { UserError } from "../model/user-error.js";
import { EXIT } from "./exit-codes.js";

interface LandOptions {
  repo: string;
  target?: string;
  remote?: string;
  accept?: string[];
  reason?: string;
  json?: boolean;
}

export function addLand(program: Command): void {
  program
    .command("land")
    .description("merge a branch into the target, judge the result and push it; needs no server")
    .argument("<branch>", "the local branch to land")
    .option("--target <name>", "the branch to land on (default: the remote's default branch, else main or master)")
    .option("--remote <name>", "the remote that holds the target (default: origin)")
    .option("--accept <id>", "land in spite of this finding; may be repeated", addFindingIds)
    .option("--reason <text>", "why the finding is accepted")
    .option("--repo <path>", "the repository, which may be bare", ".")
    .option("--json", "print one JSON document")
    .action(async (branch: string, { repo, remote, target, json, ...options }: LandOptions) => {
      const accept = acceptanceIn(options);
      const [{ openLocalGuard }, { landLocally }, { landingInTerminal }] = await Promise.all([
        import("../local/guard.js"),
        import("../local/land.js"),
        import("../messages/land.js"),
        requireGit(),
      ]);
      const guard = await openLocalGuard(repo, { remote, target, branch });
      const reply = await landLocally(guard, branch, { accept }).finally(guard.close);
      console.log(json ? JSON.stringify(reply, null, 2) : landingInTerminal(reply));
      process.exitCode = reply.state === "done" ? EXIT.ok : EXIT.refused;
    });
}

/** An id may be pasted with the brackets that a verdict prints around it. */
function addFindingIds(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...(text.toLowerCase().match(/[^\s`[\],]+/g) ?? [text])];
}

function acceptanceIn(
  options: Pick<LandOptions, "accept" | "reason">,
): { findings: string[]; reason: string } | undefined {
  const { accept: findings } = options;
  const reason = options.reason?.trim();
  if (findings && reason) return { findings, reason };
  if (findings || reason) throw new UserError("--accept <id> and --reason <text> go together. Give both.");
  return undefined;
}
