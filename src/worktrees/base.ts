import { gitAsUser, type UserDir } from "../git/as-user.js";
import { checkedOutBranch, commitAt, isSafeBranchName, symbolicTarget } from "../git/user-refs.js";
import { remoteDefaultBranch, remoteNames, remoteUrl } from "../git/user-remotes.js";
import { fetchBranch, trackingRef } from "../git/user-transfer.js";
import { badBranchName, fetchFailed, noBase, whichRemote } from "../messages/worktree/errors.js";
import { errorText } from "../model/redact.js";
import { UserError } from "../model/user-error.js";
import type { Base, NamedRemote, Override } from "../model/worktree/manifest.js";
import { newOverride } from "./records.js";
import type { Workspace } from "./workspace.js";

/** Null in a repository that has none. */
type Remote = Pick<NamedRemote, "name"> | null;

export interface BaseRequest {
  /** A branch on the remote. By default the remote's default branch. */
  base?: string;
  /** Accepts the local commit if the fetch fails. */
  staleReason?: string;
}

/** `origin`, or the only one. Null in a repository that has none. */
export async function chooseRemote(home: UserDir, wanted?: string): Promise<NamedRemote | null> {
  const names = await remoteNames(home);
  if (wanted === undefined && names.length === 0) return null;
  const name = wanted ?? (names.length === 1 ? names[0] : "origin");
  if (name === undefined || !names.includes(name)) throw new UserError(whichRemote(name ?? "origin", names));
  return { name, url: await remoteUrl(home, name) };
}

/** The base's exact commit as the remote has it now. */
export async function freshBase(
  workspace: Workspace,
  remote: NamedRemote | null,
  request: BaseRequest,
): Promise<{ base: Base; overrides: Override[] }> {
  const { home } = workspace;
  if (!remote) return { base: { ...(await knownBase(home, null, request.base)), source: "local" }, overrides: [] };

  const named = request.base === undefined ? undefined : await namedBranch(home, remote, request.base);
  try {
    const branch = named ?? (await remoteDefaultBranch(home, remote.name));
    if (branch === undefined) throw new UserError(noBase(undefined));
    const commit = await fetchBranch(home, remote.name, branch);
    if (named === undefined) await noteDefault(home, remote.name, branch);
    return { base: { branch, commit, source: "fetched" }, overrides: [] };
  } catch (error) {
    if (error instanceof UserError) throw error;
    const diagnostic = errorText(error);
    if (request.staleReason === undefined) throw new UserError(fetchFailed(remote.name, diagnostic));
    return {
      base: { ...(await knownBase(home, remote, request.base)), source: "stale" },
      overrides: [await newOverride(workspace, { kind: "stale-base", reason: request.staleReason, diagnostic })],
    };
  }
}

/** The base as it was last seen, with no network. */
export async function knownBase(home: UserDir, remote: Remote, wanted?: string): Promise<Omit<Base, "source">> {
  const named = await namedBranch(home, remote, wanted);
  const checkedOut = remote ? undefined : await checkedOutBranch(home);
  const branches = named ? [named] : ["main", "master", ...(checkedOut ? [checkedOut] : [])];
  for (const prefix of remote ? [`refs/remotes/${remote.name}/`, "refs/heads/"] : ["refs/heads/"]) {
    for (const branch of branches) {
      const commit = await commitAt(home, prefix + branch);
      if (commit) return { branch, commit };
    }
  }
  throw new UserError(noBase(named));
}

export async function knownDefault(home: UserDir, remote: string): Promise<string | undefined> {
  return (await knownBase(home, { name: remote }).catch(() => undefined))?.branch;
}

/** Records the default branch for commands that use no network. If a lock prevents that, the next fetch will. */
export async function noteDefault(home: UserDir, remote: string, branch: string): Promise<void> {
  if (branch === (await knownDefault(home, remote))) return;
  const args = ["symbolic-ref", trackingRef(remote, "HEAD"), trackingRef(remote, branch)];
  await gitAsUser(home, args, { allowExit: [1, 128] });
}

/** People write `main`, `origin/main` and `refs/heads/main` for the same thing. */
async function namedBranch(home: UserDir, remote: Remote, wanted?: string): Promise<string | undefined> {
  const typed = wanted ?? (remote && (await symbolicTarget(home, `refs/remotes/${remote.name}/HEAD`))) ?? undefined;
  if (typed === undefined) return undefined;
  const short = typed.replace(/^refs\/(heads|remotes)\//, "");
  const branch = remote && short.startsWith(`${remote.name}/`) ? short.slice(remote.name.length + 1) : short;
  if (wanted !== undefined && !(await isSafeBranchName(home, branch))) throw new UserError(badBranchName(typed));
  return branch;
}
