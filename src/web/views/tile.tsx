import type { FC } from "hono/jsx";
import type { Board } from "../../guard/report/board.js";
import type { BoardEntry } from "../../guard/report/board-entries.js";
import { marksOf, obstaclesOf, progressOf } from "../../messages/card-status.js";
import { age } from "../../messages/status.js";
import { plural, printable, shortened } from "../../messages/text.js";
import { type BoardFilter, filesAt } from "../../model/board-filter.js";
import { undoingActions } from "../../model/offered-actions.js";
import { isCollision, MOST_SHOWN_OVERLAPS } from "../../model/work.js";
import { queryOf } from "./board-filter.js";
import { CardButtons } from "./card-buttons.js";
import type { PageContext } from "./layout.js";
import { Marks } from "./marks.js";
import { Badge, Commit, capitalised, Names, Prose } from "./parts.js";

type TileProps = { place: PageContext; board: Board; entry: BoardEntry; filter: BoardFilter; page: number };

export const Tile: FC<TileProps> = ({ place, board, entry, filter, page }) => {
  const { view, card, at, searchable } = entry;
  const { id, pull, branch, agent, intent, overlaps, commit } = view;
  const title = printable(shortened(intent ?? branch, 140));
  const seconds = Math.max(0, (Date.now() - at) / 1000);
  const when = commit === null ? age(seconds) : `landed ${age(seconds, "ago")}`;
  const aim = commit === null && board.hasSeveralTargets && `into ${shortened(view.target, 80)}`;
  const all = commit === null ? [...new Set([...searchable.declared, ...searchable.touched])] : [];
  return (
    <li class="tile">
      <h3>
        {pull !== null && <span class="number">#{pull} </span>}
        {card ? <a href={`${place.path}/cards/${id}`}>{title}</a> : title}
      </h3>
      <p class="hint">
        {[agent && shortened(agent, 40), intent && shortened(branch, 80), aim, when.replaceAll(" ", "\u00a0")]
          .flatMap((part) => (part ? printable(part) : []))
          .join(" · ")}
      </p>
      <dl>
        <Names label="Files" names={filter.path ? filesAt(filter.path, searchable) : all} most={2} />
        <Names label="Symbols" names={commit === null ? view.symbols : []} most={3} />
      </dl>
      <p class="standing">
        {card && <Marks card={card} queue={board.places.get(id)} />}
        <Overlaps overlaps={overlaps} />
        <span>
          {commit === null ? (
            <Wait entry={entry} isLanding={board.isLanding} />
          ) : (
            <>
              On {printable(view.target)} as <Commit place={place} id={commit} />
            </>
          )}
        </span>
      </p>
      {card && (
        <CardButtons {...{ place, card, ...undoingActions(card) }} query={queryOf({ ...filter, page: String(page) })} />
      )}
    </li>
  );
};

const Overlaps: FC<Pick<BoardEntry["view"], "overlaps">> = ({ overlaps }) => {
  const collisions = overlaps.filter(isCollision).length;
  const [count, noun] = collisions > 0 ? [collisions, "collision"] : [overlaps.length, "overlap"];
  if (count === 0) return null;
  return (
    <Badge tone={collisions > 0 ? "warn" : "calm"}>
      {count < MOST_SHOWN_OVERLAPS ? plural(count, noun) : `${count}+ ${noun}s`}
    </Badge>
  );
};

const Wait: FC<{ entry: BoardEntry; isLanding: boolean }> = ({ entry: { card, view }, isLanding }) => {
  const [first, ...others] = card ? obstaclesOf(card) : [];
  const marked = card ? marksOf(card).map(({ kind }): string => kind) : [];
  const untold = others.filter(({ kind }) => !marked.includes(kind)).length;
  return (
    <>
      <Prose text={capitalised(first?.brief ?? (card ? progressOf(card, isLanding) : view.waitsFor) ?? "")} />
      {untold > 0 && <span class="hint"> · {plural(untold, "more obstacle")}</span>}
    </>
  );
};
