// Who put a commit on a target, for the audit log.
import { commitsNotOn, logCommits } from "../../git/history.js";
import { cardIdIn } from "../../messages/landing-commit.js";
import { type Actor, UNKNOWN_ACTOR } from "../../model/actor.js";
import { findCard } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";

/** A commit's author is anyone's word, so this goes by the host's list of pushes. Nothing fails for want of a name. */
export async function whoPushed(context: RepositoryContext, branch: string, commit: string): Promise<string> {
  return (await pusherOf(context, branch, commit).catch(() => undefined))?.login ?? UNKNOWN_ACTOR;
}

/** Who last changed any of `paths` on the branch. In a landing by the Guard, that is whoever asked for it. */
export async function whoChanged(
  context: RepositoryContext,
  branch: string,
  tip: string | null,
  paths: string[],
): Promise<string> {
  const [change] =
    tip === null ? [] : await logCommits(context.clone.dir, ["-1", "--first-parent", tip, "--", ...paths]);
  if (!change) return UNKNOWN_ACTOR;
  const id = cardIdIn(change.body);
  const card = id === undefined ? undefined : await findCard(context.store.db, context.repository.id, id);
  const isItsLanding = card?.stage === "pushing" || card?.landing?.commit === change.commit;
  return (isItsLanding && card?.request?.actor.login) || whoPushed(context, branch, change.commit);
}

async function pusherOf(context: RepositoryContext, branch: string, commit: string): Promise<Actor | null> {
  const pushes = await context.host.readPushes(branch);
  const later = await commitsNotOn(
    context.clone.dir,
    commit,
    pushes.map(({ after }) => after),
  );
  const holders = new Set([commit]);
  for (const [id, parents] of [...later].reverse()) if (parents.some((parent) => holders.has(parent))) holders.add(id);
  return pushes.find(({ before, after }) => holders.has(after) && !holders.has(before))?.actor ?? null;
}
