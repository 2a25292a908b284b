import { gitAsUser } from "../git/as-user.js";
import { listCheckouts } from "../git/checkouts.js";
import { readSettings } from "../guard/observe/settings.js";
import { targetsOf } from "../model/settings.js";
import type { LocalGuard } from "./guard.js";

/**
 * Under `delete_branch`, deletes the local branch unless it is checked out or has moved on. Its copy on a remote
 * stays: pull requests that plain git cannot see may be stacked on it.
 */
export async function deleteLandedBranch(
  { context, workspace, target }: LocalGuard,
  branch: string,
  head: string,
): Promise<void> {
  const settings = await readSettings(context);
  if (!settings.delete_branch || targetsOf(settings, target).includes(branch)) return;
  if ((await listCheckouts(workspace.repository)).some((checkout) => checkout.branch === branch)) return;
  await gitAsUser(workspace.home, ["update-ref", "-d", `refs/heads/${branch}`, head], { allowExit: [1, 128] });
}
