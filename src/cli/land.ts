import type { Command } from "commander";
import { withClient } from "../client/open-client.js";
import { UserError } from "../model/user-error.js";
import { EXIT } from "./exit-codes.js";
import { tellEachWait } from "./progress.js";
import { addRepositoryOptions, type RepositoryOptions } from "./repository-options.js";

interface LandOptions extends RepositoryOptions {
  accept?: string[];
  reason?: string;
  verify: boolean;
}

export function addLand(program: Command): void {
  const command = program
    .command("land")
    .description("merge a branch into the target, judge the result and push it; needs no server")
    .argument("<branch>", "the local branch to land")
    .option("--accept <id>", "land in spite of this finding; may be repeated", addFindingIds)
    .option("--reason <text>", "why the finding is accepted")
    .option("--no-verify", "skip your pre-push hook, as git push does");
  addRepositoryOptions(command).action(async (typed: string, options: LandOptions) => {
    const { repo, remote, target, json, verify } = options;
    const accept = acceptanceIn(options);
    const branch = typed.trim().replace(/^refs\/heads\//, "");
    const { landingInTerminal } = await import("../messages/land.js");
    await withClient({ repo, remote, target, branch, env: process.env }, async ({ mode, land }) => {
      const report = await land(branch, { accept, noVerify: !verify, onWait: tellEachWait() });
      console.log(json ? JSON.stringify({ mode, ...report }, null, 2) : landingInTerminal(report, mode));
      process.exitCode = report.state === "done" ? EXIT.ok : EXIT.refused;
    });
  });
}

/** An id may be pasted with the brackets that a verdict prints around it. */
function addFindingIds(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...(text.toLowerCase().match(/[^\s`[\],]+/g) ?? [text])];
}

function acceptanceIn(options: LandOptions): { findings: string[]; reason: string } | undefined {
  const { accept: findings } = options;
  const reason = options.reason?.trim();
  if (findings && reason) return { findings, reason };
  if (findings || reason) throw new UserError("--accept <id> and --reason <text> go together. Give both.");
  return undefined;
}
