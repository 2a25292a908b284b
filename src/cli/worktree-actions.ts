import { modeOf } from "../client/guard-client.js";
import { withClient } from "../client/open-client.js";
import { checkedOutBranch } from "../git/user-refs.js";
import { FORCE_NEEDS_BRANCH, flagNeedsReason, WHICH_BRANCH } from "../messages/worktree/errors.js";
import * as terminal from "../messages/worktree/terminal.js";
import { updateInTerminal } from "../messages/worktree/terminal.js";
import { plainBranch } from "../model/ref-names.js";
import { UserError } from "../model/user-error.js";
import { isRefusal, type Manifest, type Refusal } from "../model/worktree/manifest.js";
import { adoptWorktree } from "../worktrees/adopt.js";
import { cleanUpWorktree, cleanupCandidates } from "../worktrees/cleanup.js";
import { createWorktree } from "../worktrees/create.js";
import { allKeptFolders } from "../worktrees/kept-folders.js";
import { listWorktrees } from "../worktrees/list.js";
import { rebaseWorktree } from "../worktrees/rebase.js";
import { runInWorktree } from "../worktrees/run.js";
import { setUpWorktree } from "../worktrees/set-up-worktree.js";
import { withWorkspace } from "../worktrees/workspace.js";
import { EXIT } from "./exit-codes.js";
import type { RepositoryOptions } from "./repository-options.js";

interface Options extends RepositoryOptions {
  path?: string;
  base?: string;
  allowStaleBase?: boolean;
  force?: boolean;
  reason?: string;
  dryRun?: boolean;
  all?: boolean;
}

/** Standard output ends with the worktree's path, or is one JSON document. */
const onOutput = (text: string): void => void process.stderr.write(text);

export async function create(branch: string, options: Options): Promise<void> {
  const { path, base, remote } = options;
  const staleReason = reasonFor("--allow-stale-base", options.allowStaleBase, options);
  const request = { branch, path, base, remote, staleReason, onOutput };
  const outcome = await withWorkspace(options.repo, (workspace) => createWorktree(workspace, request));
  print(options, outcome, (manifest) => terminal.manifestInTerminal("Created", manifest));
  reportFailedSetUp(outcome);
}

export async function setup(named: string | undefined, options: Options): Promise<void> {
  const outcome = await withWorkspace(options.repo, async (workspace) =>
    setUpWorktree(workspace, { branch: named ?? (await ownBranch(options)), onOutput }),
  );
  print(options, outcome, terminal.setUpInTerminal);
  reportFailedSetUp(outcome);
}

function reportFailedSetUp(outcome: Manifest | Refusal): void {
  if (isRefusal(outcome) || outcome.setUp === "done") return;
  // The rest is the command's output, which has been shown.
  console.error(outcome.error?.split("\n")[0]);
  process.exitCode = EXIT.refused;
}

export async function adopt(path: string, options: Options): Promise<void> {
  const { base, remote } = options;
  const outcome = await withWorkspace(options.repo, (workspace) => adoptWorktree(workspace, { path, base, remote }));
  print(options, outcome, (manifest) => terminal.manifestInTerminal("Adopted", manifest));
}

export async function run(branch: string, command: string[], options: Options): Promise<void> {
  const { env } = process;
  const outcome = await withWorkspace(options.repo, (workspace) => {
    const atService = () => withClient({ repo: workspace.home.path, env }, (client) => client.heartbeat(branch));
    const heartbeat = modeOf(env) === "service" ? atService : undefined;
    return runInWorktree(workspace, { branch, command, env, heartbeat, outputToStderr: options.json });
  });
  if (isRefusal(outcome)) return refuse(options, outcome);
  // Standard output is the command's.
  if (options.json) printJson(outcome);
  else if (outcome.worktree) console.error(terminal.afterLandingInTerminal(outcome.worktree));
  process.exitCode = outcome.exitCode ?? EXIT.broken;
}

export async function rebase(named: string | undefined, options: Options): Promise<void> {
  const staleReason = reasonFor("--allow-stale-base", options.allowStaleBase, options);
  const outcome = await withWorkspace(options.repo, async (workspace) => {
    const branch = named ?? (await ownBranch(options));
    return rebaseWorktree(workspace, { branch, base: options.base, staleReason, env: process.env });
  });
  print(options, outcome, (manifest) => terminal.manifestInTerminal("Rebased", manifest));
}

export async function update(named: string | undefined, options: Options): Promise<void> {
  // These load the analysis, which the other commands do without.
  const { openLocalGuard } = await import("../local/guard.js");
  const { updateLocally } = await import("../local/update.js");
  const { repo, target, remote } = options;
  const branch = plainBranch(named ?? (await ownBranch(options)));
  const guard = await openLocalGuard(repo, { branch, target, remote });
  const report = await updateLocally(guard, branch).finally(guard.close);
  print(options, report, updateInTerminal);
  if (report.outcome === "conflict" || report.outcome === "refused") process.exitCode = EXIT.refused;
}

export async function list(options: Options): Promise<void> {
  const listing = await withWorkspace(options.repo, async (workspace) => ({
    worktrees: await listWorktrees(workspace, options.all),
    kept: await allKeptFolders(workspace),
  }));
  print(options, listing, ({ worktrees, kept }) => terminal.listInTerminal(worktrees, kept));
}

export async function cleanup(branch: string | undefined, options: Options): Promise<void> {
  const forceReason = reasonFor("--force", options.force, options);
  if (branch === undefined) {
    if (options.force) throw new UserError(FORCE_NEEDS_BRANCH);
    const candidates = await withWorkspace(options.repo, cleanupCandidates);
    const report = { removed: false, blockers: [], candidates };
    return print(options, report, () => terminal.candidatesInTerminal(candidates));
  }
  const request = { branch, dryRun: options.dryRun, forceReason };
  const outcome = await withWorkspace(options.repo, (workspace) => cleanUpWorktree(workspace, request));
  print(options, outcome, terminal.cleanupInTerminal);
  if (outcome.blockers.length > 0) process.exitCode = EXIT.refused;
}

async function ownBranch({ repo }: Options): Promise<string> {
  const branch = await checkedOutBranch({ path: repo });
  if (branch === undefined) throw new UserError(WHICH_BRANCH);
  return branch;
}

function reasonFor(flag: string, isSet: boolean | undefined, { reason }: Options): string | undefined {
  if (Boolean(isSet) !== (reason !== undefined)) throw new UserError(flagNeedsReason(flag));
  return reason;
}

function print<T extends object>(options: Options, outcome: T | Refusal, inTerminal: (value: T) => string): void {
  if (isRefusal(outcome)) refuse(options, outcome);
  else if (options.json) printJson(outcome);
  else console.log(inTerminal(outcome));
}

function refuse({ json }: Options, refusal: Refusal): void {
  if (json) printJson(refusal);
  else console.error(refusal.message);
  process.exitCode = EXIT.refused;
}

/** `GUARD_URL` changes nothing here: worktrees are always this machine's. */
function printJson(document: object): void {
  console.log(JSON.stringify({ mode: "local", ...document }, null, 2));
}
