import { setTimeout as sleep } from "node:timers/promises";
import { commitAt } from "../git/owner-refs.js";
import { pushBranch, subjectOfCommit } from "../git/worktree/share-branch.js";
import * as say from "../messages/client.js";
import { noSuchBranch } from "../messages/land.js";
import type { LandReport } from "../model/land-report.js";
import { Rejection } from "../model/rejection.js";
import { UserError } from "../model/user-error.js";
import type { CardDetail, Offer } from "../model/views.js";
import { afterLanding, landingRefusal } from "../worktrees/landing.js";
import { withWorkspace } from "../worktrees/workspace.js";
import type { Directions, LandWish } from "./desk.js";

const POLL_MS = { first: 100, longest: 2000 };
/** GitHub can take a moment to show a push on its pull request. */
const OFFER_TRIES = 5;

interface Service {
  card(branch: string): Promise<CardDetail | undefined>;
  offer(offer: Offer): Promise<CardDetail>;
}

type Errand = Directions & { remote: string; branch: string };

/** Pushes the branch, asks the service to land that head, and waits. The request outlives the call. */
export function landByService(service: Service, errand: Errand, wish: LandWish): Promise<LandReport> {
  const { branch, remote, env } = errand;
  return withWorkspace(errand.repo, async (workspace) => {
    const head = await commitAt({ path: workspace.repository.commonDir }, `refs/heads/${branch}`);
    if (head === undefined) throw new UserError(noSuchBranch(branch));
    let card = await service.card(branch);
    // Once it has landed, its branch may have been deleted, and a push would bring that back.
    if (card?.state !== "done" || !isAt(card, head) || card.target !== (errand.target ?? card.target)) {
      const refusal = await landingRefusal(workspace, branch, env);
      if (refusal !== undefined) throw new Rejection("conflict", refusal);
      // The remote's branch is then ahead of this one, by the Guard's merge of the target alone.
      const updated = card?.ownHead === head && card.state !== "done" && card.state !== "closed" && card.head;
      const failure =
        !updated && (await pushBranch({ ...workspace.home, env }, remote, { branch, head, noVerify: wish.noVerify }));
      if (failure) throw new Rejection("conflict", say.pushFailed(remote, branch, failure));
      card = await awaitDecision(service, await offerHead(service, errand, updated || head, wish, card), head, wish);
    }

    const { state, commit, target, pull } = card;
    const report = { state, commit, verdict: card.verdict, branch, remote, target, pull, worktree: null };
    if (!isAt(card, head))
      return { ...report, state: "blocked", commit: null, verdict: null, reason: say.branchMovedOn(branch) };
    if (commit === null) return { ...report, reason: say.notLandedYet(card) };
    return {
      ...report,
      reason: null,
      worktree: (await afterLanding(workspace, branch, { head, commit }, env)) ?? null,
    };
  });
}

function isAt(card: CardDetail, head: string): boolean {
  return card.head === head || card.ownHead === head;
}

async function offerHead(
  service: Service,
  errand: Errand,
  head: string,
  wish: LandWish,
  card?: CardDetail,
): Promise<CardDetail> {
  const { repo: path, branch, target } = errand;
  const intent = card?.state === "done" ? undefined : card?.declaration?.intent?.split("\n")[0];
  const title = wish.title ?? intent ?? (await subjectOfCommit({ path }, head));
  const offer = { branch, head, target, title, description: wish.description, accept: wish.accept };
  for (let tries = 1; ; tries++) {
    try {
      return await service.offer(offer);
    } catch (error) {
      if (!(error instanceof Rejection && error.kind === "conflict") || tries === OFFER_TRIES) throw error;
      await sleep(tries * 500);
    }
  }
}

/** Until it has landed, or waiting alone can no longer land it. */
async function awaitDecision(
  service: Service,
  asked: CardDetail,
  head: string,
  { signal, onWait }: LandWish,
): Promise<CardDetail> {
  let card = asked;
  for (let pause = POLL_MS.first; ; pause = Math.min(pause * 1.5, POLL_MS.longest)) {
    const isMoving = card.state === "integrating" || (card.state === "queued" && card.next === null);
    if (!isMoving || !isAt(card, head)) return card;
    if (card.waitsFor !== null) onWait?.(card.waitsFor, card.pull);
    await sleep(pause, undefined, { signal }).catch(() => {});
    if (signal?.aborted) return card;
    card = (await service.card(card.branch)) ?? card;
  }
}
