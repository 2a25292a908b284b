import { arrivalOf, commitsOn } from "../git/history.js";
import type { Card, Landing } from "../model/card.js";
import { isLandingCommit } from "../store/attempts.js";
import type { Site } from "./guard.js";

/**
 * How a card reached the fetched `tip` outside any open attempt, if it did: someone merged it, or a push of ours
 * outlived the process that started it. `mergedAs` is the host's word, which counts only if the tip bears it out.
 */
export async function landingElsewhere(
  { clone, store }: Site,
  { id, head, target }: Card,
  tip: string | null,
  mergedAs: string | null = null,
): Promise<Landing | undefined> {
  if (tip === null) return undefined;
  const landed = await commitsOn(clone.dir, tip, mergedAs === null ? [head] : [head, mergedAs]);
  if (landed.has(head)) {
    const commit = await arrivalOf(clone.dir, tip, head);
    return { commit, head, target, squashed: false, byGuard: await isLandingCommit(store.db, id, commit) };
  }
  return mergedAs !== null && landed.has(mergedAs)
    ? { commit: mergedAs, head, target, squashed: true, byGuard: false }
    : undefined;
}
