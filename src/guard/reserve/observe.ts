import { isDeepStrictEqual } from "node:util";
import { touchedFiles } from "../../analysis/footprint/files.js";
import { mergeBases } from "../../git/history.js";
import type { Card } from "../../model/card.js";
import type { Settings } from "../../model/settings.js";
import type { Footprint } from "../../model/work.js";
import { findWork } from "../../store/work.js";
import type { Site } from "../guard.js";
import { settingsInForce } from "../settings.js";
import { fetchCommits, knownTip } from "../targets.js";
import { weighOrder } from "./order.js";
import { publishCard } from "./publish.js";

export interface Observing {
  /** Someone is waiting for it. */
  urgent?: boolean;
  /** Leave the compiler unloaded, and the symbols for later. */
  filesOnly?: boolean;
}

/** Learns what a card's diff really touches, whom that concerns, and what the card has to wait for. */
export async function observe(site: Site, card: Card, options: Observing = {}): Promise<void> {
  const { defaultBranch } = site.repository;
  const defaultTip = await knownTip(site, defaultBranch);
  const { settings } = await settingsInForce(site, defaultTip);
  const tip = card.target === defaultBranch ? defaultTip : await knownTip(site, card.target);
  await publishCard(site, settings, card.id, await footprintOf(site, settings, card, tip, options));
  await weighOrder(site, card.id);
}

async function footprintOf(
  site: Site,
  { ignore }: Settings,
  card: Card,
  tip: string | null,
  { urgent, filesOnly }: Observing,
): Promise<Footprint | undefined> {
  const { head } = card;
  const { dir } = site.clone;
  if (tip === null || (await fetchCommits(site, [head])).length > 0) return undefined;
  // A verdict's base allows for a squashed parent.
  const [base] = card.verdict?.target === tip ? [card.verdict.base ?? undefined] : await mergeBases(dir, tip, head);
  if (base === undefined) return { head, base: head, files: [], symbols: [] };

  const earlier = (await findWork(site.store.db, card.id))?.footprint;
  const isCurrent = earlier?.head === head && earlier.base === base && isDeepStrictEqual(earlier.ignore, ignore);
  const footprint = isCurrent ? earlier : await touchedFiles(dir, { base, head, tip, ignore });
  if (footprint.symbols !== null || filesOnly) return footprint;
  return { ...footprint, symbols: await site.analyst.touchedSymbols(dir, footprint, { urgent }) };
}
