import { isDeepStrictEqual } from "node:util";
import { touchedFiles } from "../../analysis/footprint/files.js";
import { mergeBases } from "../../git/history.js";
import type { Card } from "../../model/card.js";
import type { Settings } from "../../model/settings.js";
import type { Footprint } from "../../model/work.js";
import { findWork } from "../../store/work.js";
import type { RepositoryContext } from "../context.js";
import { settingsInForce } from "../observe/settings.js";
import { fetchCommits, knownTip } from "../observe/targets.js";
import { updateOrder } from "./order.js";
import { publishCard } from "./publish.js";

export interface OverlapOptions {
  /** Someone is waiting for it. */
  urgent?: boolean;
  /** Leave the compiler unloaded, and the symbols for later. */
  filesOnly?: boolean;
}

/** Learns what a card's diff really touches, whom that concerns, and what the card has to wait for. */
export async function updateOverlaps(
  context: RepositoryContext,
  card: Card,
  options: OverlapOptions = {},
): Promise<void> {
  const { defaultBranch } = context.repository;
  const defaultTip = await knownTip(context, defaultBranch);
  const { settings } = await settingsInForce(context, defaultTip);
  const tip = card.target === defaultBranch ? defaultTip : await knownTip(context, card.target);
  await publishCard(context, settings, card.id, await footprintOf(context, settings, card, tip, options));
  await updateOrder(context, card.id);
}

async function footprintOf(
  context: RepositoryContext,
  { ignore }: Settings,
  card: Card,
  tip: string | null,
  { urgent, filesOnly }: OverlapOptions,
): Promise<Footprint | undefined> {
  const { head } = card;
  const { dir } = context.clone;
  if (tip === null || (await fetchCommits(context, [head])).length > 0) return undefined;
  // A verdict's base allows for a squashed parent.
  const [base] = card.verdict?.target === tip ? [card.verdict.base ?? undefined] : await mergeBases(dir, tip, head);
  if (base === undefined) return { head, base: head, files: [], symbols: [] };

  const earlier = (await findWork(context.store.db, card.id))?.footprint;
  const isCurrent = earlier?.head === head && earlier.base === base && isDeepStrictEqual(earlier.ignore, ignore);
  const footprint = isCurrent ? earlier : await touchedFiles(dir, { base, head, tip, ignore });
  if (footprint.symbols !== null || filesOnly) return footprint;
  return { ...footprint, symbols: await context.analyst.touchedSymbols(dir, footprint, { urgent }) };
}
