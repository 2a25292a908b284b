import { arrivalOf, commitsOn, landingThatSays } from "../../git/history.js";
import { treeOf } from "../../git/objects.js";
import { cardTrailer } from "../../messages/landing-commit.js";
import { otherTreeReason } from "../../messages/pause.js";
import type { Attempt, Link } from "../../model/attempt.js";
import type { Card, Landing } from "../../model/card.js";
import type { Facts } from "../../model/facts.js";
import { attemptsWith } from "../../store/attempts.js";
import type { RepositoryContext } from "../context.js";
import { setPause } from "../request/pause.js";
import { whoPushed } from "./pushers.js";

type Try = Link & Pick<Attempt, "target" | "tip" | "method">;

/**
 * How a card reached the fetched `tip` outside any open attempt, if it did: someone merged it, or a push of ours
 * outlived the process that started it. `mergedAs` is the host's word, which counts only if the tip bears it out.
 */
export async function landingElsewhere(
  context: RepositoryContext,
  card: Card,
  tip: string | null,
  { mergedAs, mergedBy }: Pick<Facts, "mergedAs" | "mergedBy"> = { mergedAs: null },
): Promise<Landing | undefined> {
  if (tip === null) return undefined;
  const own = await ownLanding(context, card, tip);
  if (own) return own;
  const { head, target } = card;
  const byHand = async (commit: string, squashed: boolean): Promise<Landing> => {
    const by = mergedBy ?? (await whoPushed(context, target, commit));
    return { commit, head, target, squashed, byGuard: false, by };
  };
  const landed = await commitsOn(context.clone.dir, tip, mergedAs === null ? [head] : [head, mergedAs]);
  if (landed.has(head)) {
    const commit = await arrivalOf(context.clone.dir, tip, head);
    const byGuard = (await triesOf(context, card)).some((tried) => tried.commit === commit);
    return byGuard ? { commit, head, target, squashed: false, byGuard } : byHand(commit, false);
  }
  return mergedAs !== null && landed.has(mergedAs) ? byHand(mergedAs, true) : undefined;
}

/** A landing of ours that the head's ancestry does not account for: a squash, or a merge that the host has made. */
export async function ownLanding(context: RepositoryContext, card: Card, tip: string): Promise<Landing | undefined> {
  const tries = await triesOf(context, card);
  const squashes = tries.filter(({ method }) => method.land_via === "push" && method.strategy === "squash");
  const commits = squashes.map(({ commit }) => commit);
  const landed = await commitsOn(context.clone.dir, tip, commits);
  const squash = squashes.find(({ commit }) => landed.has(commit));
  if (squash) return landingBy(squash, card);
  const merges = tries.filter(({ method }) => method.land_via === "api");
  return landingByHost(context, card, tip, merges);
}

/** The host merges into whatever the base is by then. If that is not what was judged, nothing more may land unseen. */
async function landingByHost(
  context: RepositoryContext,
  card: Card,
  tip: string,
  tries: Try[],
): Promise<Landing | undefined> {
  const [first] = tries;
  const commit = first && (await landingThatSays(context.clone.dir, { from: first.tip, to: tip }, cardTrailer(card)));
  if (!commit) return undefined;
  const tree = await treeOf(context.clone.dir, commit);
  const judged = tries.findLast((tried) => tried.tree === tree && tried.target === card.target);
  if (judged) return { ...landingBy(judged, card), commit };

  const last = tries.at(-1) ?? first;
  const landing = { ...landingBy(last, card), commit, insteadOf: last.tree };
  await setPause(context, { isOn: true, by: null, at: card.readAt, reason: otherTreeReason(card.pull, landing) });
  context.log.warn({ pull: card.pull, commit, tree, judged: last.tree }, "Another tree landed, so landing is paused");
  return landing;
}

/** What we pushed went to its own target. What we asked the host to merge may have gone to any. */
async function triesOf({ store }: RepositoryContext, card: Card): Promise<Try[]> {
  return (await attemptsWith(store.db, card.id))
    .filter(({ target, method }) => target === card.target || method.land_via === "api")
    .flatMap(({ target, tip, method, links }) =>
      links.filter(({ cardId }) => cardId === card.id).map((link) => ({ ...link, target, tip, method })),
    );
}

function landingBy({ commit, head, method }: Try, { target }: Card): Landing {
  return { commit, head, target, squashed: method.strategy === "squash", byGuard: true };
}
