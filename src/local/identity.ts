import type { Identity } from "../git/merge.js";
import { identityOf } from "../git/user-refs.js";
import { unknownIdentity } from "../messages/land.js";
import { UserError } from "../model/user-error.js";
import type { Workspace } from "../worktrees/workspace.js";

/** Who would author a commit made where the command was started. */
export async function requireIdentity({ repository, home }: Workspace): Promise<Identity> {
  const identity = await identityOf({ ...home, path: repository.path });
  if (!identity) throw new UserError(unknownIdentity());
  return identity;
}
