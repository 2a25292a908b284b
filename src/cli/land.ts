import type { Command } from "commander";
import type { LandError } from "../client/land-together.js";
import { withClient } from "../client/open-client.js";
import type { LandReport } from "../model/land-report.js";
import { plainBranch } from "../model/ref-names.js";
import { UserError } from "../model/user-error.js";
import { EXIT } from "./exit-codes.js";
import { tellEachWait } from "./progress.js";
import { addRepositoryOptions, type RepositoryOptions } from "./repository-options.js";

interface LandOptions extends RepositoryOptions {
  accept?: string[];
  reason?: string;
  test?: string;
  verify: boolean;
}

export function addLand(program: Command): void {
  const command = program
    .command("land")
    .description("merge branches into the target, judge the result and push it; needs no server")
    .argument("<branch...>", "the local branches to land")
    .option(
      "--test <command>",
      "land only if this passes on the merged tree (default: git config integration-guard.test)",
    )
    .option("--accept <id>", "land in spite of this finding; may be repeated", addFindingIds)
    .option("--reason <text>", "why the finding is accepted")
    .option("--no-verify", "skip your pre-push hook, as git push does");
  addRepositoryOptions(command).action(async (typed: string[], options: LandOptions) => {
    const { repo, remote, target, json, test, verify } = options;
    const accept = acceptanceIn(options);
    const branches = [...new Set(typed.map(plainBranch))];
    const [{ landTogether }, { landErrorInTerminal, landingInTerminal }, say] = await Promise.all([
      import("../client/land-together.js"),
      import("../messages/land.js"),
      import("../messages/test-runs.js"),
    ]);
    await withClient({ repo, remote, target, branch: branches[0], env: process.env }, async (client) => {
      const { mode } = client;
      if (test && mode === "service") throw new UserError(say.TEST_NEEDS_LOCAL_MODE);
      // The service keeps its request, so there Ctrl-C has nothing to tidy.
      const waiting = { onWait: tellEachWait(), signal: mode === "local" ? signalOfCtrlC() : undefined };
      const reports = await landTogether(client, branches, { accept, test, noVerify: !verify, ...waiting });
      const document = typed.length === 1 ? { mode, ...reports[0] } : { mode, landings: reports };
      const text = reports
        .map((report) =>
          "error" in report ? landErrorInTerminal(report.branch, report.error) : landingInTerminal(report, mode),
        )
        .join("\n\n");
      console.log(json ? JSON.stringify(document, null, 2) : text);
      process.exitCode = Math.max(...reports.map(exitCodeOf));
    });
  });
}

/** The first Ctrl-C lets the landing wind down and free the lease. A second ends the process at once. */
function signalOfCtrlC(): AbortSignal {
  const stopping = new AbortController();
  process.once("SIGINT", () => {
    stopping.abort();
    // A shell goes on with its script unless the command dies of the signal.
    process.once("exit", () => process.kill(process.pid, "SIGINT"));
  });
  return stopping.signal;
}

function exitCodeOf(report: LandReport | LandError): number {
  if ("error" in report) return EXIT.broken;
  return report.state === "done" ? EXIT.ok : EXIT.refused;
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
