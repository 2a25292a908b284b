import type { FC } from "hono/jsx";
import type { Board } from "../../guard/report/board.js";
import type { BoardEntry } from "../../guard/report/board-entries.js";
import { printable } from "../../messages/text.js";
import { type BoardFilter, COLUMNS, type Column, columnOf, isFiltering, isInState } from "../../model/board-filter.js";
import { REASON_LIMIT } from "../forms.js";
import { FilterForm, queryOf } from "./board-filter.js";
import { Form, type PageContext, RepositoryPage } from "./layout.js";
import { OverlapMap } from "./overlap-map.js";
import { Badge, capitalised, Notice, Paragraph, type Tone } from "./parts.js";
import { Tile } from "./tile.js";

const SHOWN_AT_FIRST = 5;
const PAGE_SIZE = 48;

const LOOKS: Record<Column, { tone: Tone; whenEmpty: string }> = {
  blocked: { tone: "bad", whenEmpty: "Nothing is stuck." },
  working: { tone: "calm", whenEmpty: "No work is under way." },
  queued: { tone: "busy", whenEmpty: "Nothing waits to land." },
  done: { tone: "good", whenEmpty: "Nothing has landed in the last day." },
};

interface BoardProps {
  place: PageContext;
  board: Board;
  filter: BoardFilter;
  /** Of the one column that the filter's state chooses, from 1. */
  page: number;
}

const Tiles: FC<BoardProps & { entries: BoardEntry[] }> = ({ entries, ...props }) => (
  <ul>
    {entries.map((entry) => (
      <Tile {...props} entry={entry} />
    ))}
  </ul>
);

const FirstTiles: FC<BoardProps & { entries: BoardEntry[]; column: Column }> = ({ entries, column, ...props }) => (
  <>
    <Tiles {...props} entries={entries.slice(0, SHOWN_AT_FIRST)} />
    {entries.length > SHOWN_AT_FIRST && (
      <a class="all" href={props.place.path + queryOf({ ...props.filter, state: column })}>
        See all {entries.length} {column}
      </a>
    )}
  </>
);

const PagedTiles: FC<BoardProps & { entries: BoardEntry[] }> = ({ entries, ...props }) => {
  const last = Math.ceil(entries.length / PAGE_SIZE);
  // A column can shrink while someone is on its last page.
  const page = Math.min(props.page, last);
  const [start, end] = [(page - 1) * PAGE_SIZE, Math.min(page * PAGE_SIZE, entries.length)];
  const at = (other: number): string => props.place.path + queryOf({ ...props.filter, page: String(other) });
  return (
    <>
      <Tiles {...props} entries={entries.slice(start, end)} />
      {last > 1 && (
        <p class="pager">
          {page > 1 && (
            <a class="button" rel="prev" href={at(page - 1)}>
              Previous
            </a>
          )}
          <span class="hint">
            {start + 1} to {end} of {entries.length}
          </span>
          {page < last && (
            <a class="button" rel="next" href={at(page + 1)}>
              Next
            </a>
          )}
        </p>
      )}
    </>
  );
};

const ColumnSection: FC<BoardProps & { column: Column }> = (props) => {
  const { board, filter, column } = props;
  const { tone, whenEmpty } = LOOKS[column];
  const title = capitalised(filter.state || column);
  const entries = board.columns[column].filter(({ view }) => isInState(view.state, filter.state));
  const Cards = filter.state ? PagedTiles : FirstTiles;
  return (
    <section class={`column ${tone}`} id={column} aria-label={title} data-live>
      <h2>
        {title} <span class="count">{entries.length}</span>
        {column === "done" && <span class="hint"> in the last day</span>}
      </h2>
      {entries.length > 0 ? (
        <Cards {...props} entries={entries} />
      ) : (
        <p class="empty">{isFiltering(filter) ? "No card matches." : whenEmpty}</p>
      )}
    </section>
  );
};

/** For when the columns are not all in sight. */
const Counts: FC<BoardProps> = ({ place, board, filter }) => (
  <nav id="counts" class={filter.state ? "counts chosen" : "counts"} aria-label="Cards by state" data-live>
    {COLUMNS.map((column) => (
      <a
        class={LOOKS[column].tone}
        href={place.path + queryOf({ ...filter, state: column === filter.state ? "" : column })}
        aria-current={column === filter.state ? "true" : undefined}
      >
        <strong>{board.columns[column].length}</strong> {column}
      </a>
    ))}
  </nav>
);

const PauseControl: FC<BoardProps> = ({ place, board: { pause }, filter }) => {
  if (pause?.isOn) {
    return (
      <Notice tone="warn">
        <p>
          <strong>Landing is paused</strong> by {pause.by ?? "the Guard"}
          {pause.reason && (
            <>
              : <q>{printable(pause.reason)}</q>
            </>
          )}
        </p>
        {place.canPush && (
          <Form action={`${place.path}/resume${queryOf(filter)}`} person={place.person}>
            <button type="submit">Resume landing</button>
          </Form>
        )}
      </Notice>
    );
  }
  return place.canPush ? (
    <details id="pausing">
      <summary>Pause landing</summary>
      <Form class="inline" action={`${place.path}/pause${queryOf(filter)}`} person={place.person}>
        <label for="pause-reason">Why</label>
        <input id="pause-reason" name="reason" maxlength={REASON_LIMIT} required />
        <button type="submit">Pause</button>
      </Form>
    </details>
  ) : null;
};

export const BoardPage: FC<BoardProps> = (props) => {
  const { place, board, filter } = props;
  const chosen = columnOf(filter.state);
  return (
    <RepositoryPage place={place} title="Board" tab="Board" isLive>
      <div class="heading">
        <h1>Board</h1>
        <p id="landing" data-live>
          {board.isLanding && <Badge tone="busy">landing now</Badge>}
        </p>
        <p id="connection" class="hint" role="status" />
        <div id="pause" class={board.pause?.isOn ? "whole" : undefined} data-live>
          <PauseControl {...props} />
        </div>
      </div>
      <FilterForm place={place} filter={filter} agents={board.agents} />
      <Counts {...props} />
      <div class={chosen ? "columns one" : "columns"}>
        {(chosen ? [chosen] : COLUMNS).map((column) => (
          <ColumnSection {...props} column={column} />
        ))}
      </div>
      {chosen !== "done" && <OverlapMap place={place} spots={board.spots} isFiltered={isFiltering(filter)} />}
    </RepositoryPage>
  );
};

export const BadFilterPage: FC<{ place: PageContext; filter: BoardFilter; problem: string }> = ({
  place,
  filter,
  problem,
}) => (
  <RepositoryPage place={place} title="Board" tab="Board">
    <div class="heading">
      <h1>Board</h1>
    </div>
    <FilterForm place={place} filter={filter} agents={[]} />
    <Notice tone="bad">
      <Paragraph text={problem} />
    </Notice>
  </RepositoryPage>
);
