import type { FC } from "hono/jsx";
import type { CardPageData } from "../../guard/report/card-page.js";
import { alsoText } from "../../messages/card-status.js";
import { printable } from "../../messages/text.js";
import { type Card, hasObstacle, isLive } from "../../model/card.js";
import type { Event } from "../../model/event.js";
import { CommitGraph } from "./commit-graph.js";
import { VerdictSection } from "./finding.js";
import { Form, type PageContext, RepositoryPage } from "./layout.js";
import { Commit, capitalised, Names, Paragraph, Prose, StateBadge, Time } from "./parts.js";

const Actions: FC<{ place: PageContext; card: Card }> = ({ place, card }) => {
  if (!place.canPush || !isLive(card)) return null;
  if (card.pull === null) return <p class="hint">Open a pull request for this branch to land it.</p>;
  const isHeld = hasObstacle(card, "hold");
  const at = (verb: string): string => `${place.path}/cards/${card.id}/${verb}`;
  return (
    <Form class="actions" action={at("retry")} person={place.person}>
      <input type="hidden" name="head" value={card.head} />
      <input type="hidden" name="target" value={card.target} />
      {card.request && (
        <button type="submit" formaction={at("cancel")}>
          Cancel the request
        </button>
      )}
      {!card.request && !hasObstacle(card, "check-only") && (
        <button type="submit" class="primary" formaction={at("land")}>
          Land
        </button>
      )}
      <button type="submit" formaction={at(isHeld ? "unhold" : "hold")}>
        {isHeld ? "Lift the hold" : "Hold"}
      </button>
      <button type="submit">Retry</button>
    </Form>
  );
};

const Timeline: FC<{ events: Event[] }> = ({ events }) => (
  <ol class="timeline">
    {events.map(({ at, actor, why }) => (
      <li class="moment">
        <Paragraph text={why} />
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
          <Actions place={place} card={card} />
        </div>
        <p class="standing">
          <StateBadge state={card.state} />
          <span>
            <code>{printable(card.branch)}</code> into <code>{printable(card.target)}</code>
          </span>
          {view.waitsFor !== null && (
            <strong>
              <Prose text={capitalised(view.waitsFor)} />
            </strong>
          )}
          {view.commit !== null && (
            <strong>
              Landed as <Commit place={place} id={view.commit} />
            </strong>
          )}
        </p>
        {view.next !== null && view.verdict?.outcome !== "blocked" && <Paragraph text={view.next} />}
        {view.obstacles.length > 1 && (
          <ul aria-label="What else stands in its way">
            {view.obstacles.slice(1).map((obstacle) => (
              <li>
                <Prose text={alsoText(obstacle)} />
              </li>
            ))}
          </ul>
        )}
      </div>
      <p id="connection" class="hint" role="status" />
      <div class="card-page">
        <VerdictSection place={place} page={page} />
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
          <section class="panel">
            <h2>Timeline</h2>
            <Timeline events={events} />
          </section>
        </div>
      </div>
    </RepositoryPage>
  );
};
