import { trackingRef } from "../git/user-transfer.js";
import * as say from "../messages/land.js";
import { plainBranch } from "../model/ref-names.js";
import { settingsSchema } from "../model/settings.js";
import { UserError } from "../model/user-error.js";
import { chooseRemote, knownBase } from "../worktrees/base.js";
import { latestRecord } from "../worktrees/records.js";
import type { Workspace } from "../worktrees/workspace.js";

/** Where branches land. With no `remote`, the target is one of the repository's own branches. */
export interface Destination {
  remote?: string;
  target: string;
}

export interface Directions extends Partial<Destination> {
  /** If its worktree is managed, what is left out comes from the manifest: work lands where it began. */
  branch?: string;
}

/** Fills in what the user left out, without the network. */
export async function destinationOf(workspace: Workspace, named: Directions): Promise<Destination> {
  const { home } = workspace;
  const manifest =
    named.branch === undefined ? null : (await latestRecord(workspace, plainBranch(named.branch)))?.manifest;
  const remote = await chooseRemote(home, named.remote ?? manifest?.remote?.name);
  if (named.target !== undefined) return { remote: remote?.name, target: branchNamed(named.target, remote?.name) };
  if (manifest && !manifest.followsDefault) return { remote: remote?.name, target: manifest.base.branch };
  const base = await knownBase(home, remote).catch((error: unknown) => {
    if (manifest) return manifest.base;
    throw error instanceof UserError ? new UserError(say.WHICH_TARGET) : error;
  });
  return { remote: remote?.name, target: base.branch };
}

/** The ref that shows the target as this repository last saw it. */
export function localRefOf({ remote, target }: Destination): string {
  return remote === undefined ? `refs/heads/${target}` : trackingRef(remote, target);
}

/** `check` takes a ref, so people give `land` one too. */
function branchNamed(name: string, remote: string | undefined): string {
  const prefixes = ["refs/heads/", ...(remote === undefined ? [] : [trackingRef(remote, ""), `${remote}/`])];
  const text = name.trim();
  const branch = text.slice(prefixes.find((prefix) => text.startsWith(prefix))?.length);
  if (!settingsSchema.shape.targets.safeParse(branch).success) throw new UserError(say.notABranchName(name));
  return branch;
}
