import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { gitAsUser, userLines } from "../git/as-user.js";
import { openUserRepository } from "../git/user-repository.js";
import * as say from "../messages/init.js";
import { AGENT_CLIENTS, type AgentClient } from "../model/agent-client.js";
import type { FileReport, InitReport, Proposal } from "../model/init-report.js";
import { errorText } from "../model/redact.js";
import { SETTINGS_PATH } from "../model/settings.js";
import { SETTINGS_PATHS } from "../model/settings-file.js";
import { UserError } from "../model/user-error.js";
import { isWithin } from "../model/worktree/names.js";
import { CLIENT_FILES } from "./agent-clients.js";
import { type FileEdit, withParagraphs } from "./file-edits.js";
import { projectCommands } from "./project-commands.js";

export interface InitRequest {
  repo: string;
  /** By default those that the repository shows signs of, or else all. */
  clients?: AgentClient[];
  dryRun?: boolean;
  /** Whether the user wants this command in their git configuration. */
  agrees(proposal: Proposal): Promise<boolean>;
}

const BOM = "\ufeff";

/** Adds what a checkout lacks for the Guard and its agents. It commits nothing. */
export async function init({ repo, clients: named, dryRun = false, agrees }: InitRequest): Promise<InitReport> {
  await openUserRepository(repo);
  const [root] = await userLines({ path: repo }, ["rev-parse", "--show-toplevel"], { allowExit: [128] });
  if (root === undefined) throw new UserError(say.NEEDS_CHECKOUT);
  const has = (path: string): boolean => existsSync(join(root, path));
  const inUse = AGENT_CLIENTS.filter((client) => CLIENT_FILES[client].signs.some(has));
  const clients = [...new Set(named ?? (inUse.length > 0 ? inUse : AGENT_CLIENTS))];
  const settingsPath = SETTINGS_PATHS.find(has) ?? SETTINGS_PATH;

  const edits: FileEdit[] = [
    { path: "AGENTS.md", edit: withAgentsSection },
    ...clients.flatMap((client) => CLIENT_FILES[client].edits),
  ];
  const files: FileReport[] = [];
  for (const edit of edits) files.push(await apply(root, edit, dryRun));
  for (const [path, text] of Object.entries({
    ".worktreeinclude": say.INCLUDE_FILE,
    [settingsPath]: say.SETTINGS_FILE,
  }))
    files.push(has(path) ? { path, outcome: "kept" } : await apply(root, { path, edit: () => text }, dryRun));

  const proposals = await proposalsFor(root);
  for (const proposal of dryRun ? [] : proposals) {
    proposal.isSet = await agrees(proposal);
    if (proposal.isSet) await gitAsUser({ path: root }, ["config", "--local", proposal.key, proposal.command]);
  }
  const proposesTestMerge = has(".github/workflows") && !/^test_merge/m.test(textAt(join(root, settingsPath)));
  return { dryRun, clients, files, proposals, proposesTestMerge };
}

function withAgentsSection(text: string): string {
  return say.AGENTS_HEADING.test(text) ? text : withParagraphs(text, say.AGENTS_SECTION);
}

/** One file that cannot be extended does not keep the others from it. */
async function apply(root: string, { path, edit }: FileEdit, dryRun: boolean): Promise<FileReport> {
  const file = join(root, path);
  try {
    if (!isWithin(root, destinationOf(file))) throw new UserError(say.LEADS_OUT);
    const before = textAt(file);
    if (/[\0\ufffd]/.test(before)) throw new UserError(say.NOT_UTF_8);
    const mark = before.startsWith(BOM) ? BOM : "";
    const after = mark + edit(before.slice(mark.length));
    if (after === before) return { path, outcome: "kept" };
    const outcome = existsSync(file) ? "extended" : "created";
    if (!dryRun) await mkdir(dirname(file), { recursive: true }).then(() => writeFile(file, after));
    return { path, outcome };
  } catch (error) {
    return { path, outcome: "skipped", reason: errorText(error) };
  }
}

/** Where a write would go, through whatever links the repository holds. A link that leads nowhere is an error. */
function destinationOf(path: string): string {
  const isThere = lstatSync(path, { throwIfNoEntry: false });
  return isThere ? realpathSync(path) : join(destinationOf(dirname(path)), basename(path));
}

async function proposalsFor(root: string): Promise<Proposal[]> {
  const commands = projectCommands(readdirSync(root), textAt(join(root, "package.json")).trim());
  const proposals: Proposal[] = [];
  for (const name of ["setup", "test"] as const) {
    const [key, command] = [`integration-guard.${name}` as const, commands[name]];
    const { code } = await gitAsUser({ path: root }, ["config", "--get", key], { allowExit: [1] });
    if (command !== undefined && code !== 0) proposals.push({ key, command, isSet: false });
  }
  return proposals;
}

function textAt(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
