import { type Command, Option } from "commander";
import { modeOf } from "../client/guard-client.js";
import { withClient } from "../client/open-client.js";
import { uncommittedUnder } from "../client/own-branch.js";
import { requireGit } from "../git/run.js";
import { verdictInTerminal } from "../messages/terminal.js";
import { EXIT } from "./exit-codes.js";

interface CheckOptions {
  repo: string;
  target?: string;
  base?: string;
  declaration?: string;
  json?: boolean;
  format?: "github";
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("print the verdict on merging a head into the target, without changing any ref, index or file")
    .argument("[head]", "the branch or commit to judge", "HEAD")
    .option("--target <ref>", "the branch to land on (default: origin's default branch, else main or master)")
    .option("--base <commit>", "an earlier merge-base, which reveals a rewound target or a squashed parent")
    .option("--declaration <yaml file>", "the branch's declaration, or - for standard input")
    .addOption(
      new Option("--format <name>", "with github, fetch and judge what a workflow runs for, and print annotations")
        .choices(["github"])
        .conflicts("json"),
    )
    .option("--repo <path>", "the repository, which may be bare", ".")
    .option("--json", "print one JSON document")
    .action(async (head: string, { json, format, declaration, ...options }: CheckOptions) => {
      // Loaded on use, so that --help stays quick.
      const [{ checkNamed }] = await Promise.all([import("../guard/observe/check.js"), requireGit()]);
      const declared =
        declaration === undefined
          ? undefined
          : await (await import("./declaration-file.js")).declaredInFile(declaration);
      const settings =
        modeOf(process.env) === "service"
          ? await withClient({ repo: options.repo, env: process.env }, async (client) => client.settings?.())
          : undefined;
      const request = { head, declared, settings, ...options };
      if (format === "github") {
        process.exitCode = await (await import("./check-in-workflow.js")).checkInWorkflow(request);
        return;
      }
      const verdict = await checkNamed(request);
      const uncommitted = await uncommittedUnder(options.repo, head);
      const document = uncommitted.length > 0 ? { ...verdict, uncommitted } : verdict;
      console.log(json ? JSON.stringify(document, null, 2) : verdictInTerminal(verdict, uncommitted));
      process.exitCode = verdict.outcome === "clear" ? EXIT.ok : EXIT.refused;
    });
}
