import type { FC } from "hono/jsx";
import type { CardPageData } from "../../guard/report/card-page.js";
import { obstaclesOf, progressOf } from "../../messages/card-status.js";
import { printable } from "../../messages/text.js";
import { isLive } from "../../model/card.js";
import type { Event } from "../../model/event.js";
import { offeredActions } from "../../model/offered-actions.js";
import { CardButtons } from "./card-buttons.js";
import { CommitGraph } from "./commit-graph.js";
import { VerdictSection } from "./finding.js";
import { type PageContext, RepositoryPage } from "./layout.js";
import { Marks } from "./marks.js";
import { ObstaclesSection } from "./obstacles.js";
import { Commit, capitalised, EventText, Names, Prose, StateBadge, Time } from "./parts.js";
import { SettledSection } from "./settled.js";

const Timeline: FC<{ events: Event[] }> = ({ events }) => (
  <ol class="panel timeline">
    {events.map(({ at, actor, kind, why }) => (
      <li class="moment">
        <p>
          <EventText kind={kind} why={why} />
        </p>
        <p class="hint">
          {actor ?? "The Guard"} · <Time at={at} />
        </p>
      </li>
    ))}
  </ol>
);

export const CardPage: FC<{ place: PageContext; page: CardPageData }> = ({ place, page }) => {
  const { card, view, events } = page;
  const title = printable(card.title);
  const progress = obstaclesOf(card).length === 0 ? progressOf(card, page.isLeased) : null;
  return (
    <RepositoryPage place={place} title={title} isLive>
      <div id="about" data-live>
        <div class="heading">
          <h1>
            {card.pull !== null && (
              <>
                <a class="number" href={`${place.gitHubUrl}/pull/${card.pull}`}>
                  #{card.pull}
                </a>{" "}
              </>
            )}
            {title}
          </h1>
          <CardButtons place={place} card={card} {...offeredActions(card)} />
          {place.canPush && isLive(card) && card.pull === null && (
            <p class="hint">Open a pull request for this branch to land it.</p>
          )}
        </div>
        <p class="standing">
          <StateBadge state={card.state} />
          <Marks card={card} queue={view.queue} />
          <span>
            <code>{printable(card.branch)}</code> into <code>{printable(card.target)}</code>
          </span>
          {progress !== null && (
            <strong>
              <Prose text={capitalised(progress)} />
            </strong>
          )}
          {view.commit !== null && (
            <strong>
              Landed as <Commit place={place} id={view.commit} />
            </strong>
          )}
        </p>
      </div>
      <p id="connection" class="hint" role="status" />
      <div class="card-page">
        <div>
          <ObstaclesSection place={place} card={card} />
          <VerdictSection place={place} page={page} />
          <SettledSection page={page} />
        </div>
        <div id="facts" data-live>
          <section class="panel">
            <h2>Commits</h2>
            <CommitGraph card={card} />
          </section>
          <section class="panel">
            <h2>The work</h2>
            {view.declaration?.intent && (
              <blockquote>{view.declaration.intent.replace(/[^\r\n\t]+/g, printable)}</blockquote>
            )}
            <dl>
              <Names label="Agent" names={view.agent === null ? [] : [view.agent]} most={1} />
              <Names label="Files" names={view.files} most={20} />
              <Names label="Symbols" names={view.symbols} most={20} />
              <Names label="Relies on" names={view.declaration?.dependencies ?? []} most={20} />
            </dl>
          </section>
        </div>
        <section id="timeline" data-live>
          <h2>Timeline</h2>
          <Timeline events={events} />
        </section>
      </div>
    </RepositoryPage>
  );
};
