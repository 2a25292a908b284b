import { setUpAdvice, setUpProblem } from "../messages/worktree/set-up.js";
import { errorText } from "../model/redact.js";
import { type Claim, isCallersRun } from "../model/worktree/claim.js";
import { isRefusal, type Manifest, type Refusal } from "../model/worktree/manifest.js";
import { changeManifest } from "../store/worktrees.js";
import { underClaim } from "./claims.js";
import { readyWorktree } from "./placement.js";
import { reservePorts } from "./ports.js";
import { requireRecord, reread } from "./records.js";
import { type SetUpOptions, setUpFolder, TIME_LIMIT_MS } from "./set-up.js";
import type { Workspace } from "./workspace.js";

export interface SetUpRequest extends Pick<SetUpOptions, "signal" | "onOutput"> {
  branch: string;
}

/** Sets a managed worktree up. A failure is stored in the manifest, and the worktree stays. */
export async function setUpWorktree(workspace: Workspace, request: SetUpRequest): Promise<Manifest | Refusal> {
  const record = await requireRecord(workspace, request.branch);
  const tolerates = (claim: Claim) => isCallersRun(claim, workspace.home.env);
  return underClaim(workspace, record, { purpose: "setup", tolerates }, async () => {
    const worktree = await readyWorktree(workspace, await reread(workspace, record));
    if (isRefusal(worktree)) return worktree;
    const changes = await attempt(workspace, record.path, request).catch((error: unknown) =>
      failed(request.branch, errorText(error)),
    );
    return changeManifest(workspace.store, record.id, changes);
  });
}

async function attempt(workspace: Workspace, path: string, request: SetUpRequest): Promise<Partial<Manifest>> {
  const port = await reservePorts(workspace, path);
  if (request.signal?.aborted) return { port };
  const { result } = await setUpFolder(workspace, path, { signal: request.signal, onOutput: request.onOutput });
  if (!result || result.outcome === "passed") return { port, setUp: "done", error: null };
  if (result.outcome === "cancelled") return { port };
  return { port, ...failed(request.branch, setUpProblem(result, TIME_LIMIT_MS)) };
}

function failed(branch: string, problem: string): Partial<Manifest> {
  return { setUp: "failed", error: `${setUpAdvice({ branch, setUp: "failed" })} ${problem}` };
}
