import type { Owner } from "../git/owner.js";
import { readRefs, remoteNames } from "../git/owner-refs.js";
import { trackingRef } from "../git/owner-transfer.js";
import * as say from "../messages/land.js";
import { settingsSchema } from "../model/settings.js";
import { UserError } from "../model/user-error.js";

/** Where branches land. With no `remote`, the target is one of the repository's own branches. */
export interface Destination {
  remote?: string;
  target: string;
}

const USUAL_TARGETS = ["main", "master"];

/** Fills in what the user left out, without the network. */
export async function destinationOf(owner: Owner, named: Partial<Destination>): Promise<Destination> {
  const remote = chosenRemote(await remoteNames(owner), named.remote);
  const target = named.target === undefined ? await usualTarget(owner, remote) : branchNamed(named.target, remote);
  return { remote, target };
}

/** The ref that shows the target as this repository last saw it. */
export function localRefOf({ remote, target }: Destination): string {
  return remote === undefined ? `refs/heads/${target}` : trackingRef(remote, target);
}

function chosenRemote(remotes: string[], named: string | undefined): string | undefined {
  if (named === undefined && remotes.length <= 1) return remotes[0];
  const remote = named ?? "origin";
  if (!remotes.includes(remote)) throw new UserError(say.noSuchRemote(remote, remotes));
  return remote;
}

async function usualTarget(owner: Owner, remote: string | undefined): Promise<string> {
  const prefixes = [...(remote === undefined ? [] : [trackingRef(remote, "")]), "refs/heads/"];
  const candidates = prefixes.flatMap((prefix) => ["HEAD", ...USUAL_TARGETS].map((name) => ({ prefix, name })));
  const refs = await readRefs(
    owner,
    candidates.map(({ prefix, name }) => prefix + name),
  );
  for (const { prefix, name } of candidates) {
    const ref = refs.get(prefix + name);
    if (ref && name !== "HEAD") return name;
    if (ref?.pointsAt.startsWith(prefix)) return ref.pointsAt.slice(prefix.length);
  }
  throw new UserError("Cannot tell which branch is the target. Name it with --target.");
}

/** `check` takes a ref, so people give `land` one too. */
function branchNamed(name: string, remote: string | undefined): string {
  const prefixes = ["refs/heads/", ...(remote === undefined ? [] : [trackingRef(remote, ""), `${remote}/`])];
  const text = name.trim();
  const branch = text.slice(prefixes.find((prefix) => text.startsWith(prefix))?.length);
  if (!settingsSchema.shape.targets.safeParse(branch).success) throw new UserError(say.notABranchName(name));
  return branch;
}
