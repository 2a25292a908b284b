import { setTimeout as sleep } from "node:timers/promises";
import { pushBranch, subjectOfCommit } from "../git/pre-push.js";
import { commitAt } from "../git/user-refs.js";
import * as say from "../messages/client.js";
import { noSuchBranch } from "../messages/land.js";
import type { LandReport } from "../model/land-report.js";
import { Rejection } from "../model/rejection.js";
import { UserError } from "../model/user-error.js";
import type { CardDetail, Offer } from "../model/views.js";
import { afterLanding, landingRefusal } from "../worktrees/landing.js";
import { withWorkspace } from "../worktrees/workspace.js";
import { CANCELLED, type ClientOptions, type LandOptions } from "./guard-client.js";

const POLL_MS = { first: 100, longest: 2000 };
/** GitHub can take a moment to show a push on its pull request. */
const OFFER_TRIES = 5;

interface Service {
  card(branch: string): Promise<CardDetail | undefined>;
  offer(offer: Offer): Promise<CardDetail>;
  cancel(card: CardDetail): Promise<unknown>;
}

type BranchOptions = ClientOptions & { remote: string; branch: string };

/** Pushes the branch, asks the service to land that head, and waits. The request outlives all but a cancel. */
export function landByService(service: Service, options: BranchOptions, request: LandOptions): Promise<LandReport> {
  const { branch, remote, env } = options;
  return withWorkspace(options.repo, async (workspace) => {
    const head = await commitAt({ path: workspace.repository.commonDir }, `refs/heads/${branch}`);
    if (head === undefined) throw new UserError(noSuchBranch(branch));
    let card = await service.card(branch);
    // Once it has landed, its branch may have been deleted, and a push would bring that back.
    if (card?.state !== "done" || !isAt(card, head) || card.target !== (options.target ?? card.target)) {
      const refusal = await landingRefusal(workspace, branch, env);
      if (refusal !== undefined) throw new Rejection("conflict", refusal);
      // The remote's branch is then ahead of this one, by the Guard's merge of the target alone.
      const updated = card?.ownHead === head && card.state !== "done" && card.state !== "closed" && card.head;
      if (isCancelled(request)) throw CANCELLED;
      const failure =
        !updated &&
        (await pushBranch({ ...workspace.home, env }, remote, { branch, head, noVerify: request.noVerify }));
      if (failure) throw new Rejection("conflict", say.pushFailed(remote, branch, failure));
      const offered = await offerHead(service, options, updated || head, request, card);
      card = await awaitDecision(service, offered, head, request);
      if (isCancelled(request) && card.isRequested && isAt(card, head)) await service.cancel(card);
    }

    const { state, commit, target, pull } = card;
    const report = { state, commit, verdict: card.verdict, branch, remote, target, pull, worktree: null };
    if (!isAt(card, head))
      return { ...report, state: "blocked", commit: null, verdict: null, reason: say.branchMovedOn(branch) };
    if (commit === null) return { ...report, reason: say.notLandedYet(card) };
    const worktree = await afterLanding(workspace, branch, { head, commit }, env);
    return { ...report, reason: null, worktree: worktree ?? null };
  });
}

function isCancelled({ signal }: LandOptions): boolean {
  return signal?.reason === CANCELLED;
}

function isAt(card: CardDetail, head: string): boolean {
  return card.head === head || card.ownHead === head;
}

async function offerHead(
  service: Service,
  options: BranchOptions,
  head: string,
  request: LandOptions,
  card?: CardDetail,
): Promise<CardDetail> {
  const { repo: path, branch, target } = options;
  const intent = card?.state === "done" ? undefined : card?.declaration?.intent?.split("\n")[0];
  const title = request.title ?? intent ?? (await subjectOfCommit({ path }, head));
  const offer = { branch, head, target, title, description: request.description, accept: request.accept };
  for (let tries = 1; ; tries++) {
    if (isCancelled(request)) throw CANCELLED;
    try {
      return await service.offer(offer);
    } catch (error) {
      if (!(error instanceof Rejection && error.kind === "conflict") || tries === OFFER_TRIES) throw error;
      await sleep(tries * 500);
    }
  }
}

/** Polls until the card has landed, or needs something other than time. */
async function awaitDecision(
  service: Service,
  asked: CardDetail,
  head: string,
  { signal, onWait }: LandOptions,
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
