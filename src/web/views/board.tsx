import type { FC } from "hono/jsx";
import type { Board } from "../../guard/report/board.js";
import { age } from "../../messages/status.js";
import { plural, printable, shortened, shortId } from "../../messages/text.js";
import type { CardState } from "../../model/card.js";
import type { CardView } from "../../model/views.js";
import { isCollision } from "../../model/work.js";
import { REASON_LIMIT } from "../forms.js";
import { Form, type PageContext, RepositoryPage } from "./layout.js";
import { OverlapMap } from "./overlap-map.js";
import { Badge, capitalised, Names, Notice, Prose, type Tone } from "./parts.js";

const SHOWN_AT_FIRST = 4;

const COLUMNS: { title: string; tone: Tone; states: CardState[]; whenEmpty: string }[] = [
  { title: "Working", tone: "calm", states: ["working"], whenEmpty: "No agent has declared or pushed anything." },
  { title: "Queued", tone: "busy", states: ["integrating", "queued"], whenEmpty: "Nothing is asked to land." },
  { title: "Blocked", tone: "bad", states: ["blocked"], whenEmpty: "Nothing is stuck." },
  { title: "Done", tone: "good", states: ["done"], whenEmpty: "Nothing has landed in the last day." },
];

const Tile: FC<{ place: PageContext; card: CardView; turn: number }> = ({ place, card, turn }) => {
  const { id, pull, branch, head, agent, intent, overlaps, waitsFor, commit } = card;
  const title = printable(shortened(intent ?? branch, 140));
  return (
    <li class="tile">
      <h3>
        {pull !== null && <span class="number">#{pull} </span>}
        {head === null ? title : <a href={`${place.path}/cards/${id}`}>{title}</a>}
      </h3>
      <p class="hint">
        {[agent && shortened(agent, 40), intent && branch, age(card.ageSeconds).replaceAll(" ", "\u00a0")]
          .flatMap((part) => (part ? printable(part) : []))
          .join(" · ")}
      </p>
      <dl>
        <Names label="Files" names={card.files} most={2} />
        <Names label="Symbols" names={card.symbols} most={3} />
      </dl>
      <p class="standing">
        {card.state === "integrating" && <Badge tone="busy">in flight</Badge>}
        {turn >= 0 && <Badge tone="busy">{turn === 0 ? "next" : `no. ${turn + 1}`} in the queue</Badge>}
        {overlaps.length > 0 && (
          <Badge tone={overlaps.some(isCollision) ? "warn" : "calm"}>{plural(overlaps.length, "overlap")}</Badge>
        )}
        <span>
          {commit === null ? (
            <Prose text={capitalised(waitsFor ?? "")} />
          ) : (
            <>
              On {card.target} as <code>{shortId(commit)}</code>
            </>
          )}
        </span>
      </p>
    </li>
  );
};

type ColumnProps = (typeof COLUMNS)[number] & { place: PageContext; board: Board };

const Column: FC<ColumnProps> = ({ place, board, title, tone, states, whenEmpty }) => {
  const turnOf = ({ id }: CardView): number => board.queue.indexOf(id);
  const rankOf = (card: CardView): number =>
    card.state === "integrating" ? -1 : turnOf(card) < 0 ? board.queue.length : turnOf(card);
  const cards = board.cards.filter(({ state }) => states.includes(state)).sort((a, b) => rankOf(a) - rankOf(b));
  const tiles = (some: CardView[]) => (
    <ul>
      {some.map((card) => (
        <Tile place={place} card={card} turn={turnOf(card)} />
      ))}
    </ul>
  );
  return (
    <section class={`column ${tone}`} id={title.toLowerCase()} aria-label={title} data-live>
      <h2>
        {title} <span class="count">{cards.length}</span>
      </h2>
      {cards.length > 0 ? tiles(cards.slice(0, SHOWN_AT_FIRST)) : <p class="empty">{whenEmpty}</p>}
      {cards.length > SHOWN_AT_FIRST && (
        <details id={`more-${tone}`}>
          <summary>{cards.length - SHOWN_AT_FIRST} more</summary>
          {tiles(cards.slice(SHOWN_AT_FIRST))}
        </details>
      )}
    </section>
  );
};

const PauseControl: FC<{ place: PageContext; pause: Board["pause"] }> = ({ place, pause }) => {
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
          <Form action={`${place.path}/resume`} person={place.person}>
            <button type="submit">Resume landing</button>
          </Form>
        )}
      </Notice>
    );
  }
  return place.canPush ? (
    <details id="pausing">
      <summary>Pause landing</summary>
      <Form class="inline" action={`${place.path}/pause`} person={place.person}>
        <label for="pause-reason">Why</label>
        <input id="pause-reason" name="reason" maxlength={REASON_LIMIT} required />
        <button type="submit">Pause</button>
      </Form>
    </details>
  ) : null;
};

export const BoardPage: FC<{ place: PageContext; board: Board }> = ({ place, board }) => (
  <RepositoryPage place={place} title="Board" tab="Board" isLive>
    <div class="heading">
      <h1>Board</h1>
      <p id="lease" class="hint" data-live>
        {board.leaseHolder === undefined ? (
          "Nobody holds the lease."
        ) : (
          <>
            Landing now: <strong>{board.leaseHolder}</strong> holds the lease.
          </>
        )}
      </p>
      <p id="connection" class="hint" role="status" />
      <div id="pause" class={board.pause?.isOn ? "whole" : undefined} data-live>
        <PauseControl place={place} pause={board.pause} />
      </div>
    </div>
    <div class="columns">
      {COLUMNS.map((column) => (
        <Column place={place} board={board} {...column} />
      ))}
    </div>
    <OverlapMap place={place} cards={board.cards} />
  </RepositoryPage>
);
