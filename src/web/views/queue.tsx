import type { FC, PropsWithChildren } from "hono/jsx";
import type { QueuePageData } from "../../guard/report/queue-page.js";
import { statusOf } from "../../messages/card-status.js";
import { linksInText } from "../../messages/links.js";
import { duration } from "../../messages/status.js";
import { listed, plural, printable, shortened } from "../../messages/text.js";
import type { Card } from "../../model/card.js";
import type { QueueView } from "../../model/plan/queue-view.js";
import { type PageContext, RepositoryPage } from "./layout.js";
import { Badge, Commit, capitalised, Notice, Paragraph, Prose } from "./parts.js";

const MOST_SHOWN = 100;

type TargetProps = { place: PageContext; page: QueuePageData; queue: QueueView };

export const QueuePage: FC<{ place: PageContext; page: QueuePageData }> = ({ place, page }) => (
  <RepositoryPage place={place} title="Queue" tab="Queue" isLive>
    <div class="heading">
      <h1>Queue</h1>
      <p id="connection" class="hint" role="status" />
    </div>
    <div id="queues" data-live>
      {page.pause?.isOn && (
        <Notice tone="warn">
          <strong>Landing is paused</strong> by {page.pause.by ?? "the Guard"}. <a href={place.path}>The board</a> says
          why, and can resume it.
        </Notice>
      )}
      {page.isCheckOnly && (
        <Notice tone="warn">
          <Prose text="The Guard lands nothing while `mode` is `check-only`." />
        </Notice>
      )}
      {page.queues.length === 0 && <p class="panel empty">No branch is guarded, so nothing can land.</p>}
      {page.queues.map((queue) => (
        <Target {...{ place, page, queue }} />
      ))}
    </div>
  </RepositoryPage>
);

const Target: FC<TargetProps> = (props) => {
  const { place, page, queue } = props;
  const { target, redTarget, usualRunSeconds, runs, flakes } = queue;
  const placed = new Set(queue.cards.map(({ id }) => id));
  const others = page.cards.filter((card) => card.target === target && !placed.has(card.id));
  return (
    <section class="target">
      <h2>
        Into <code>{printable(target)}</code>
      </h2>
      <p class="hint">
        {plural(placed.size, "card")} in line.{" "}
        {page.isTrain ? `${plural(runs.length, "run")} of CI in flight.` : <Prose text={NO_TRAIN} />}
        {usualRunSeconds !== null && ` A run takes about ${duration(usualRunSeconds)}.`}
      </p>
      {redTarget && (
        <Notice tone="bad">
          <strong>CI fails on the target itself,</strong> at <Commit place={place} id={redTarget.commit} />:{" "}
          <Prose text={linksInText(redTarget.checks)} />. No card is blamed, and one that mends it can land.
        </Notice>
      )}
      <div class="train">
        <div>
          {placed.size > 0 ? <Line {...props} /> : <p class="panel empty">No card is ready to land.</p>}
          {others.length > 0 && <NotInLine place={place} cards={others} />}
        </div>
        <div>
          {runs.length > 0 && <Runs {...props} />}
          {flakes.length > 0 && (
            <section class="panel">
              <h3>Recent flakes</h3>
              <Paragraph text={`${linksInText(flakes)} failed and then passed on the same tree.`} />
            </section>
          )}
        </div>
      </div>
    </section>
  );
};

const NO_TRAIN = "With `test_merge`, CI tests cards together before they land.";

/** Beside the cards runs one track for each run of CI, which is drawn where the run holds the card. */
const Line: FC<TargetProps> = ({ place, page, queue }) => {
  const cards = new Map(page.cards.map((card) => [card.id, card]));
  return (
    <section class="panel">
      <h3>In line</h3>
      <ol class="line">
        {queue.cards.slice(0, MOST_SHOWN).map(({ id, place: number, runs, isSuspect, expectedAt }) => {
          const card = cards.get(id) as Card;
          const numbers = queue.runs.flatMap(({ branch }, index) => (runs.includes(branch) ? index + 1 : []));
          const isLanding = card.stage === "pushing";
          return (
            <li class={isSuspect ? "warn" : "busy"}>
              <span class="place">{number}</span>
              <span class="tracks" aria-hidden="true">
                {queue.runs.map((_, index) => (
                  <span class={numbers.includes(index + 1) ? "track on" : "track"} />
                ))}
              </span>
              <CardLink place={place} card={card}>
                {isSuspect && <Badge tone="warn">suspect</Badge>}
                {isLanding ? "Landing now" : whereText(numbers, isSuspect, page.isTrain)}
                {expectedAt && !isLanding && <Estimate at={expectedAt} now={page.now} />}
              </CardLink>
            </li>
          );
        })}
      </ol>
      <More place={place} count={queue.cards.length} />
    </section>
  );
};

function whereText(runs: number[], isSuspect: boolean, isTrain: boolean): string {
  if (runs.length > 0) return `In ${runs.length > 1 ? "runs" : "run"} ${listed(runs.map(String), 8)}`;
  if (isSuspect) return "It was in a red run, and waits to be tested alone";
  return isTrain ? "Waiting for a run" : "Waiting for its turn";
}

const Estimate: FC<{ at: string; now: number }> = ({ at, now }) => {
  const seconds = Math.round((Date.parse(at) - now) / 1000);
  // Nobody knows it to the second.
  const rounded = seconds < 60 ? seconds : 60 * Math.round(seconds / 60);
  return <time datetime={at}>{seconds > 0 ? `in about ${duration(rounded)}` : "when CI ends"}</time>;
};

const Runs: FC<TargetProps> = ({ place, page, queue }) => {
  const names = new Map(page.cards.map(({ id, pull, branch }) => [id, pull === null ? printable(branch) : `#${pull}`]));
  const landing = page.cards.flatMap(({ id, stage }) => (stage === "pushing" ? id : []));
  return (
    <section class="panel">
      <h3>Runs of CI</h3>
      <ol class="runs">
        {queue.runs.map(({ commit, cards, since }, index) => {
          const seconds = Math.max(0, Math.round((page.now - Date.parse(since)) / 1000));
          const held = cards.flatMap((id) => names.get(id) ?? []);
          return (
            <li>
              <p class="standing">
                <strong>Run {index + 1}</strong>
                <span class="hint">for {duration(seconds)}</span>
                <a href={`${place.gitHubUrl}/commit/${commit}/checks`} aria-label={`Open CI for run ${index + 1}`}>
                  Open CI
                </a>
              </p>
              <p>{cards.length > 0 ? `Holds ${listed(held, 12)}` : "Tests the target by itself"}</p>
              {cards.length > 0 && cards.every((id) => landing.includes(id)) ? (
                <p class="hint">Its cards are landing now.</p>
              ) : (
                <Pace seconds={seconds} usual={queue.usualRunSeconds} />
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
};

const Pace: FC<{ seconds: number; usual: number | null }> = ({ seconds, usual }) => {
  if (usual === null) return null;
  if (seconds >= usual) return <p class="hint">It is taking longer than usual.</p>;
  return <progress max={usual} value={seconds} aria-label="Its time, against the usual" />;
};

const NotInLine: FC<{ place: PageContext; cards: Card[] }> = ({ place, cards }) => (
  <section class="panel">
    <h3>
      Asked to land, and not in line yet <span class="count">{cards.length}</span>
    </h3>
    <ul class="line">
      {cards.slice(0, MOST_SHOWN).map((card) => (
        <li>
          <CardLink place={place} card={card}>
            <span>
              <Prose text={capitalised(statusOf(card).waitsFor ?? "")} />
            </span>
          </CardLink>
        </li>
      ))}
    </ul>
    <More place={place} count={cards.length} />
  </section>
);

const CardLink: FC<PropsWithChildren<{ place: PageContext; card: Card }>> = ({ place, card, children }) => (
  <div class="about">
    <a class="card-link" href={`${place.path}/cards/${card.id}`}>
      {card.pull !== null && <span class="number">#{card.pull} </span>}
      {printable(shortened(card.title, 140))}
    </a>
    <p class="hint standing">{children}</p>
  </div>
);

const More: FC<{ place: PageContext; count: number }> = ({ place, count }) =>
  count > MOST_SHOWN ? (
    <p class="hint">
      And {count - MOST_SHOWN} more, which <a href={place.path}>the board</a> can find.
    </p>
  ) : null;
