import { targetsOf } from "../../model/settings.js";
import { liveCards } from "../../store/cards.js";
import { announce } from "../../store/changes.js";
import type { RepositoryContext } from "../context.js";
import { noticeRepeatedLandings } from "../integrate/repeated-landings.js";
import { tidy } from "../reserve/tidy.js";
import { hintCard } from "./hints.js";
import { readSettings } from "./settings.js";
import { fetchTip } from "./targets.js";

/** Fetches every guarded target, and answers with their names. */
export async function fetchTargets(context: RepositoryContext): Promise<string[]> {
  const { id: repositoryId, defaultBranch } = context.repository;
  const targets = targetsOf(await readSettings(context, fetchTip), defaultBranch);
  for (const target of targets) if (target !== defaultBranch) await fetchTip(context, target);
  announce(context.store.db, { kind: "target-fetched", repositoryId });
  return targets;
}

/** A target or the settings may have changed: have every live card judged again, or closed if no longer guarded. */
export async function survey(context: RepositoryContext): Promise<void> {
  const { id: repositoryId, defaultBranch } = context.repository;
  const targets = targetsOf(await readSettings(context), defaultBranch);
  await tidy(context);
  const cards = await liveCards(context.store.db, repositoryId);
  for (const card of cards) if (!targets.includes(card.target)) await hintCard(context.store, card);
  announce(context.store.db, { kind: "target-surveyed", repositoryId, cards });
  await noticeRepeatedLandings(context);
}
