// What follows a landing. None of it can undo or delay one.
import { deletionOf } from "../git/push.js";
import { endOf, testBranchOf } from "../model/attempt.js";
import type { Card, Landing } from "../model/card.js";
import { attemptsWith, attemptsWithStaleTestBranch, markTestBranchGone } from "../store/attempts.js";
import { changeCard, unfinishedCards } from "../store/cards.js";
import type { Forge } from "./forge.js";
import type { Site } from "./guard.js";
import { hintCard } from "./hints.js";
import { settingsBy } from "./settings.js";
import { cardsStackedOn, hintStackedOn, isLasting } from "./stacks.js";
import { knownTip } from "./targets.js";

export async function finish(site: Site): Promise<void> {
  const { store, host, repository } = site;
  const errors: unknown[] = [];
  const keep = (error: unknown): void => void errors.push(error);
  for (const attempt of await attemptsWithStaleTestBranch(store.db, repository.id)) {
    if ((await settingsBy(site, knownTip)).mode !== "land") break;
    await deleteBranch(site, testBranchOf(attempt), endOf(attempt))
      .then(() => markTestBranchGone(store.db, attempt.id))
      .catch(keep);
  }
  for (const card of await unfinishedCards(store.db, repository.id)) {
    const isFinished =
      host.forge && card.landing && (await finishCard(site, host.forge, card, card.landing).catch(keep));
    if (!isFinished) continue;
    await store.transaction((tx) => changeCard(tx, card.id, { kind: "finished" }));
    // Any that is still stacked on it has to be told that it will not move by itself.
    await hintStackedOn(site, card);
  }
  if (errors.length > 0) throw errors[0];
}

/** Deleting a branch closes the pull requests on it, so that comes last. False while the host has yet to catch up. */
async function finishCard(site: Site, forge: Forge, card: Card, landing: Landing): Promise<boolean> {
  const { host, repository } = site;
  const settings = await settingsBy(site, knownTip);
  if (settings.mode !== "land") return true;
  const mayDelete = settings.delete_branch && landing.byGuard && !card.fork && landing.insteadOf === undefined;
  const others = (await host.listOpen(mayDelete ? "changes" : "nothing")).filter(
    ({ subject }) => subject !== card.subject,
  );
  const stacked = [...others.filter(({ target }) => target === card.branch), ...(await cardsStackedOn(site, card))];
  const children = card.fork ? [] : [...new Set(stacked.map(({ subject }) => subject))];
  const mayNeedClosing = card.closedAt === null && (await isPushedSquash(site, card, landing));
  if (children.length === 0 && !mayNeedClosing && !mayDelete) return true;

  const facts = await host.readFacts(card.subject);
  // What it has gained since is a new card.
  if (facts?.head !== landing.head || facts.target !== landing.target) return true;
  if (mayNeedClosing && facts.closedAt === null) await forge.close(card.subject);
  if ((children.length === 0 && !mayDelete) || (await isLasting(site, settings, card.branch))) return true;

  let isInUse = others.some(({ branch }) => branch === card.branch);
  for (const subject of children) {
    // Someone may have given it another base since we last saw it.
    const isStacked = (await host.readFacts(subject))?.target === card.branch;
    if (isStacked && !(await forge.retarget(subject, landing.target))) isInUse = true;
    await hintCard(site, { repositoryId: repository.id, subject });
  }
  if (!mayDelete || isInUse) return true;
  if (facts.closedAt === null && !mayNeedClosing) return false;
  await deleteBranch(site, card.branch, landing.head);
  return true;
}

/** The host does not take one for a merge. */
async function isPushedSquash({ store }: Site, { id }: Card, { squashed, commit }: Landing): Promise<boolean> {
  const attempts = squashed ? await attemptsWith(store.db, id) : [];
  return attempts.some(({ links }) => links.some((link) => link.commit === commit));
}

/** A branch that has moved on from `commit`, or that the host will not let go, stays. */
async function deleteBranch({ host, clone, log }: Site, branch: string, commit: string): Promise<void> {
  const remote = await host.remote();
  // A push needs the clone, which may have been deleted.
  await clone.fetchCommits(remote, []);
  const result = await host.advance(clone.dir, deletionOf(branch, commit));
  if (result.kind === "refused") log.warn({ branch, reason: result.reason }, "The branch may not be deleted");
  if (result.kind === "failed" && (await clone.fetchBranch(remote, branch)) === commit) throw new Error(result.reason);
}
