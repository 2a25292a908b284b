import { targetsOf } from "../../model/settings.js";
import { openAttempts } from "../../store/attempts.js";
import { liveCards } from "../../store/cards.js";
import type { RepositoryContext } from "../context.js";
import { noticeRepeatedLandings } from "../integrate/repeated-landings.js";
import { tidy } from "../reserve/tidy.js";
import { hintCard } from "./hints.js";
import { isAboutToBeJudged } from "./preview.js";
import { readSettings } from "./settings.js";
import { fetchTip, knownTip } from "./targets.js";

/** Fetches every guarded target, and answers with their names. */
export async function fetchTargets(context: RepositoryContext): Promise<string[]> {
  const { id: repositoryId, defaultBranch } = context.repository;
  const targets = targetsOf(await readSettings(context, fetchTip), defaultBranch);
  for (const target of targets) if (target !== defaultBranch) await fetchTip(context, target);
  context.jobs.wake({ kind: "survey", repositoryId });
  return targets;
}

/** A target or the settings may have changed: have every live card judged again, or closed if no longer guarded. */
export async function survey(context: RepositoryContext): Promise<void> {
  const { id: repositoryId, defaultBranch } = context.repository;
  const targets = targetsOf(await readSettings(context, knownTip), defaultBranch);
  // The chain that CI is testing may no longer fit on the target.
  if ((await openAttempts(context.store.db, repositoryId)).some(({ stage }) => stage === "testing"))
    context.jobs.wake({ kind: "integrate", repositoryId });
  await tidy(context);
  for (const card of await liveCards(context.store.db, repositoryId)) {
    const key = { repositoryId, subject: card.subject };
    if (card.update.isAsked || card.obstacle?.kind === "update") context.jobs.wake({ kind: "update", repositoryId });
    if (!targets.includes(card.target)) await hintCard(context, key);
    // Or a long queue would be looked at once for each push that shortens it.
    else if (!isAboutToBeJudged(card)) context.jobs.wake({ kind: "preview", ...key });
  }
  await noticeRepeatedLandings(context);
}
