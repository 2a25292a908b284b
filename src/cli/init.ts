import { createInterface } from "node:readline/promises";
import { type Command, InvalidArgumentError } from "commander";
import { initInTerminal, question } from "../messages/init.js";
import { AGENT_CLIENTS, type AgentClient } from "../model/agent-client.js";
import type { Proposal } from "../model/init-report.js";
import { EXIT } from "./exit-codes.js";

interface InitOptions {
  repo: string;
  client?: AgentClient[];
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

const NAMES = AGENT_CLIENTS.join(", ");

export function addInit(program: Command): void {
  program
    .command("init")
    .description("set a repository up for the Guard and its agents, keeping all that is there")
    .option("--client <name>", `one of ${NAMES}; may be repeated (default: those in use here, else all)`, addClients)
    .option("--yes", "accept the proposed set-up and test commands")
    .option("--dry-run", "only list what it would write")
    .option("--repo <path>", "the checkout", ".")
    .option("--json", "print one JSON document")
    .action(async ({ repo, client: clients, dryRun, yes, json }: InitOptions) => {
      const { init } = await import("../init/init.js");
      const mayAsk = process.stdin.isTTY && process.stdout.isTTY && !json;
      const agrees = async (proposal: Proposal) => Boolean(yes || (mayAsk && (await confirm(question(proposal)))));
      const report = await init({ repo, clients, dryRun, agrees });
      console.log(json ? JSON.stringify(report, null, 2) : initInTerminal(report));
      process.exitCode = report.files.some(({ outcome }) => outcome === "skipped") ? EXIT.refused : EXIT.ok;
    });
}

function addClients(text: string, earlier: AgentClient[] = []): AgentClient[] {
  const named = text.split(",").map((name) => {
    const client = AGENT_CLIENTS.find((known) => known === name.trim().toLowerCase());
    if (!client) throw new InvalidArgumentError(`Use one of ${NAMES}.`);
    return client;
  });
  return [...earlier, ...named];
}

async function confirm(text: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(text).finally(() => terminal.close());
  return /^(y(es)?)?$/i.test(answer.trim());
}
