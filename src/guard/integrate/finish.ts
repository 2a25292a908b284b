// What follows a landing. None of it can undo or delay one.
import { deletionOf } from "../../git/push.js";
import { endOf, testBranchOf } from "../../model/attempt.js";
import type { Card, Landing } from "../../model/card.js";
import { attemptsWith, attemptsWithStaleTestBranch, markTestBranchGone } from "../../store/attempts.js";
import { saveChange, unfinishedCards } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import type { Forge } from "../forge.js";
import { hintCard } from "../observe/hints.js";
import { readSettings } from "../observe/settings.js";
import { cardsStackedOn, hintStackedOn, isLasting } from "../observe/stacks.js";

export async function finish(context: RepositoryContext): Promise<void> {
  const { store, host, repository } = context;
  const errors: unknown[] = [];
  const keep = (error: unknown): void => void errors.push(error);
  for (const attempt of await attemptsWithStaleTestBranch(store.db, repository.id)) {
    if ((await readSettings(context)).mode !== "land") break;
    await deleteBranch(context, testBranchOf(attempt), endOf(attempt))
      .then(() => markTestBranchGone(store.db, attempt.id))
      .catch(keep);
  }
  for (const card of await unfinishedCards(store.db, repository.id)) {
    const isFinished =
      host.forge && card.landing && (await finishCard(context, host.forge, card, card.landing).catch(keep));
    if (!isFinished) continue;
    await saveChange(store, card.id, { kind: "finished" });
    // Any that is still stacked on it has to be told that it will not move by itself.
    await hintStackedOn(context, card);
  }
  if (errors.length > 0) throw errors[0];
}

/** Deleting a branch closes the pull requests on it, so that comes last. False while the host has yet to catch up. */
async function finishCard(context: RepositoryContext, forge: Forge, card: Card, landing: Landing): Promise<boolean> {
  const { host, repository } = context;
  const settings = await readSettings(context);
  if (settings.mode !== "land") return true;
  const mayDelete = settings.delete_branch && landing.byGuard && !card.fork && landing.insteadOf === undefined;
  const others = (await host.listOpen(mayDelete ? "changes" : "nothing")).filter(
    ({ subject }) => subject !== card.subject,
  );
  const stacked = [...others.filter(({ target }) => target === card.branch), ...(await cardsStackedOn(context, card))];
  const children = card.fork ? [] : [...new Set(stacked.map(({ subject }) => subject))];
  const mayNeedClosing = card.closedAt === null && (await isPushedSquash(context, card, landing));
  if (children.length === 0 && !mayNeedClosing && !mayDelete) return true;

  const facts = await host.readFacts(card.subject);
  // What it has gained since is a new card.
  if (facts?.head !== landing.head || facts.target !== landing.target) return true;
  if (mayNeedClosing && facts.closedAt === null) await forge.close(card.subject);
  if ((children.length === 0 && !mayDelete) || (await isLasting(context, settings, card.branch))) return true;

  let isInUse = others.some(({ branch }) => branch === card.branch);
  for (const subject of children) {
    // Someone may have given it another base since we last saw it.
    const isStacked = (await host.readFacts(subject))?.target === card.branch;
    if (isStacked && !(await forge.retarget(subject, landing.target))) isInUse = true;
    await hintCard(context.store, { repositoryId: repository.id, subject });
  }
  if (!mayDelete || isInUse) return true;
  if (facts.closedAt === null && !mayNeedClosing) return false;
  await deleteBranch(context, card.branch, landing.head);
  return true;
}

/** The host does not take one for a merge. */
async function isPushedSquash(
  { store }: RepositoryContext,
  { id }: Card,
  { squashed, commit }: Landing,
): Promise<boolean> {
  const attempts = squashed ? await attemptsWith(store.db, id) : [];
  return attempts.some(({ links }) => links.some((link) => link.commit === commit));
}

/** A branch that has moved on from `commit`, or that the host will not let go, stays. */
async function deleteBranch({ host, clone, log }: RepositoryContext, branch: string, commit: string): Promise<void> {
  const remote = await host.remote();
  // A push needs the clone, which may have been deleted.
  await clone.fetchCommits(remote, []);
  const result = await host.advance(clone.dir, deletionOf(branch, commit));
  if (result.kind === "refused") log.warn({ branch, reason: result.reason }, "The branch may not be deleted");
  if (result.kind === "failed" && (await clone.fetchBranch(remote, branch)) === commit) throw new Error(result.reason);
}
