// Every card that the board can show. Each open board asks again after every event, so only what has changed is read.
import { LRUCache } from "lru-cache";
import { landedPaths } from "../../git/landed-paths.js";
import type { Searchable } from "../../model/board-filter.js";
import type { Card } from "../../model/card.js";
import type { CardView } from "../../model/views.js";
import { MOST_SHOWN_OVERLAPS } from "../../model/work.js";
import { type BoardRow, boardRows, boardStamps } from "../../store/board.js";
import type { RepositoryContext } from "../context.js";
import { fetchCommits } from "../observe/targets.js";
import { RECENT_MS, viewOfCard, viewOfDeclared } from "./card-views.js";

export interface BoardEntry {
  /** Its age and its place in the queue are not kept up. */
  view: CardView;
  /** Work that is only declared has none. */
  card?: Card;
  /** When it landed, or else began. */
  at: number;
  searchable: Searchable;
}

type KnownEntry = BoardEntry & { stamp?: string; hasLandedFiles?: boolean };

/** By repository, then by id. */
const known = new LRUCache<string, Map<string, KnownEntry>>({
  maxSize: 20_000,
  sizeCalculation: ({ size }) => size + 1,
});

/** `withLandedFiles` costs a git process, since a card's footprint ends with its landing. */
export async function boardEntries(context: RepositoryContext, withLandedFiles: boolean): Promise<BoardEntry[]> {
  const { store, repository } = context;
  const earlier = known.get(repository.id);
  const stamps = await boardStamps(store.db, repository.id, Date.now() - RECENT_MS);
  const changed = [...stamps.keys()].filter((id) => earlier?.get(id)?.stamp !== stamps.get(id));
  const rows = await boardRows(store.db, changed, MOST_SHOWN_OVERLAPS);

  const entries = new Map<string, KnownEntry>();
  for (const [id, stamp] of stamps) {
    const row = rows.get(id);
    const entry = row ? entryOf(row, stamp) : earlier?.get(id);
    if (entry) entries.set(id, entry);
  }
  known.set(repository.id, entries);
  if (withLandedFiles)
    await addLandedFiles(context, [...entries.values()]).catch((err) =>
      context.log.warn({ err }, "The board could not list the files that have landed"),
    );
  return [...entries.values()];
}

/** Undefined for work that has gone since its stamp was read. */
function entryOf({ card, work, overlaps }: BoardRow, stamp: string): KnownEntry | undefined {
  const view = card ? viewOfCard(card, work, overlaps) : work && viewOfDeclared(work, overlaps);
  if (!view) return undefined;
  const { pull, agent, intent, branch, declaration } = view;
  const symbols = [...(declaration?.symbols ?? []), ...(work?.footprint?.symbols ?? []).map(({ name }) => name)];
  const searchable = {
    pull,
    agents: [agent, card?.author].flatMap((name) => name ?? []),
    words: [card?.title ?? "", intent ?? "", branch, ...symbols],
    declared: declaration?.files ?? [],
    touched: work?.footprint?.files ?? [],
  };
  const at = card?.landing ? (card.closedAt ?? card.readAt) : Date.parse(view.since);
  return { view, card, at, searchable, stamp };
}

async function addLandedFiles(context: RepositoryContext, entries: KnownEntry[]): Promise<void> {
  const lacking = entries.filter(({ view, hasLandedFiles }) => view.commit !== null && !hasLandedFiles);
  if (lacking.length === 0) return;
  const commits = lacking.flatMap(({ view }) => view.commit ?? []);
  const gone = await fetchCommits(context, commits);
  const paths = await landedPaths(
    context.clone.dir,
    commits.filter((commit) => !gone.includes(commit)),
  );
  for (const entry of lacking) {
    entry.searchable = { ...entry.searchable, touched: paths.get(entry.view.commit ?? "") ?? [] };
    entry.hasLandedFiles = true;
  }
}
