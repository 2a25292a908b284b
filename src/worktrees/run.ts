import { hash, randomUUID } from "node:crypto";
import { lstat, readlink } from "node:fs/promises";
import { join } from "node:path";
import { launch } from "../git/worktree/launch.js";
import { sha256Of } from "../git/worktree/same-bytes.js";
import { readStatus } from "../git/worktree/status.js";
import { cannotStart } from "../messages/worktree/errors.js";
import { LIFE_MS } from "../model/declarations/declaration.js";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";
import type { CleanupAfterLanding } from "../model/worktree/cleanup.js";
import { isRefusal, type Refusal } from "../model/worktree/manifest.js";
import type { Run } from "../model/worktree/run.js";
import { renewDeclarations } from "../store/declarations.js";
import { saveRun } from "../store/worktrees.js";
import { type HeldClaim, underClaim } from "./claims.js";
import { beatUntil } from "./heartbeat.js";
import { afterLanding } from "./landing.js";
import { type LocatedWorktree, readyWorktree } from "./placement.js";
import { reservePorts } from "./ports.js";
import { requireRecord, reread } from "./records.js";
import type { Workspace } from "./workspace.js";

export interface RunRequest {
  branch: string;
  command: string[];
  env: NodeJS.ProcessEnv;
  outputToStderr?: boolean;
  /** Renews the branch's declaration, where a service holds it. */
  heartbeat?: () => Promise<unknown>;
}

/** `worktree` is present when the run landed its branch. */
export type FinishedRun = Run & { worktree?: CleanupAfterLanding };

/** Runs a command in the branch's worktree, which is the command's alone until it ends. */
export async function runInWorktree(workspace: Workspace, request: RunRequest): Promise<FinishedRun | Refusal> {
  const record = await requireRecord(workspace, request.branch);
  const runId = randomUUID();
  const run = await underClaim<Run>(workspace, record, { purpose: "run", runId }, async (claim) => {
    const worktree = await readyWorktree(workspace, await reread(workspace, record));
    return isRefusal(worktree) ? worktree : supervise(workspace, worktree, claim, runId, request);
  });
  if (isRefusal(run)) return run;

  // A run that lands its own branch still stands in the folder, so the removal has waited until now.
  const landed = (await reread(workspace, record)).manifest?.landed;
  if (!landed || landed.commit === record.manifest?.landed?.commit) return run;
  return { ...run, worktree: await afterLanding(workspace, request.branch, landed, request.env) };
}

async function supervise(
  workspace: Workspace,
  { manifest, dir, checkout }: LocatedWorktree,
  claim: HeldClaim,
  id: string,
  { branch, command, env, outputToStderr, heartbeat }: RunRequest,
): Promise<Run> {
  const { store } = workspace;
  const port = await reservePorts(workspace, dir.path);
  const { changed, untracked } = await readStatus(dir);
  const changedAtLaunch: Run["changedAtLaunch"] = [];
  for (const path of new Set([...changed, ...untracked])) {
    changedAtLaunch.push({ path, fingerprint: await fingerprintOf(join(dir.path, path)) });
  }
  const run: Run = {
    id,
    manifestId: manifest.id,
    claimId: claim.id,
    program: command[0] ?? "",
    base: manifest.base,
    launchHead: checkout.head ?? "",
    changedAtLaunch,
    startedAt: new Date().toISOString(),
    endedAt: null,
    exitCode: null,
  };
  await saveRun(store.db, run);

  const ids = {
    GUARD_RUN_ID: id,
    GUARD_MANIFEST_ID: manifest.id,
    GUARD_CLAIM_ID: claim.id,
    GUARD_BASE_COMMIT: manifest.base.commit,
    GUARD_PORT: String(port),
  };
  const renew = () => renewDeclarations(store.db, branch, new Date(Date.now() + LIFE_MS));
  try {
    const child = await launch({ command, cwd: dir.path, env: { ...env, ...ids }, outputToStderr }).catch((error) => {
      throw new UserError(cannotStart(run.program, errorText(error)));
    });
    // If this write fails, our own lock still holds the claim until the command ends.
    await claim.shareWith(child.pid).catch(() => {});
    run.exitCode = await beatUntil(child.exitCode, heartbeat ?? renew);
  } finally {
    run.endedAt = new Date().toISOString();
    await saveRun(store.db, run);
  }
  return run;
}

/** A link counts by where it points, and is not followed. */
async function fingerprintOf(path: string): Promise<string | null> {
  const stats = await lstat(path).catch(() => undefined);
  if (stats?.isSymbolicLink()) return `sha256:${hash("sha256", await readlink(path))}`;
  return stats?.isFile() ? `sha256:${await sha256Of(path)}` : null;
}
