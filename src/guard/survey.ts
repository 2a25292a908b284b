import { targetsOf } from "../model/settings.js";
import { openAttempts } from "../store/attempts.js";
import { liveCards } from "../store/cards.js";
import type { Site } from "./guard.js";
import { hintCard } from "./hints.js";
import { noticeRepeatedLandings } from "./landing/repeated-landings.js";
import { isAboutToBeJudged } from "./preview.js";
import { tidy } from "./reserve/tidy.js";
import { settingsBy } from "./settings.js";
import { fetchTip, knownTip } from "./targets.js";

/** Fetches every guarded target, and answers with their names. */
export async function fetchTargets(site: Site): Promise<string[]> {
  const { id: repositoryId, defaultBranch } = site.repository;
  const targets = targetsOf(await settingsBy(site, fetchTip), defaultBranch);
  for (const target of targets) if (target !== defaultBranch) await fetchTip(site, target);
  site.jobs.wake({ kind: "survey", repositoryId });
  return targets;
}

/** A target or the settings may have changed: have every live card judged again, or closed if no longer guarded. */
export async function survey(site: Site): Promise<void> {
  const { id: repositoryId, defaultBranch } = site.repository;
  const targets = targetsOf(await settingsBy(site, knownTip), defaultBranch);
  // The chain that CI is testing may no longer fit on the target.
  if ((await openAttempts(site.store.db, repositoryId)).some(({ stage }) => stage === "testing"))
    site.jobs.wake({ kind: "integrate", repositoryId });
  await tidy(site);
  for (const card of await liveCards(site.store.db, repositoryId)) {
    const key = { repositoryId, subject: card.subject };
    if (card.update.isAsked || card.obstacle?.kind === "update") site.jobs.wake({ kind: "update", repositoryId });
    if (!targets.includes(card.target)) await hintCard(site, key);
    // Or a long queue would be looked at once for each push that shortens it.
    else if (!isAboutToBeJudged(card)) site.jobs.wake({ kind: "preview", ...key });
  }
  await noticeRepeatedLandings(site);
}
