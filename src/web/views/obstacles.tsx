import type { FC } from "hono/jsx";
import { obstaclesOf, type WordedObstacle } from "../../messages/card-status.js";
import type { Card } from "../../model/card.js";
import type { PageContext } from "./layout.js";
import { CiLink, Commit, capitalised, Paragraph, Prose, Quote } from "./parts.js";

const Item: FC<{ place: PageContext; obstacle: WordedObstacle }> = ({ place, obstacle }) => {
  const { kind, brief, advice, quote, links = [], commit, isBlocking } = obstacle;
  return (
    <li class={isBlocking ? "bad" : "warn"}>
      <h3>
        <Prose text={capitalised(brief)} />
      </h3>
      {quote && <Quote text={quote} />}
      {(links.length > 0 || commit) && (
        <p class="standing">
          {links.length > 0 && <span>In CI:</span>}
          {links.map((link, index) => (
            <span>
              <CiLink {...link} />
              {links.findIndex(({ name }) => name === link.name) < index && " (another run)"}
            </span>
          ))}
          {commit && (
            <span>
              Tested as <Commit place={place} id={commit} />
            </span>
          )}
        </p>
      )}
      {advice && <Paragraph text={capitalised(advice)} />}
      {kind === "findings" && <a href="#verdict">See the findings</a>}
      {kind === "testing" && <a href={`${place.path}/queue`}>See its run in the queue</a>}
    </li>
  );
};

export const ObstaclesSection: FC<{ place: PageContext; card: Card }> = ({ place, card }) => {
  const obstacles = obstaclesOf(card);
  return (
    <section id="obstacles" data-live>
      {obstacles.length > 0 && (
        <>
          <h2>
            In its way <span class="count">{obstacles.length}</span>
          </h2>
          <ol class="panel obstacles">
            {obstacles.map((obstacle) => (
              <Item {...{ place, obstacle }} />
            ))}
          </ol>
          {!card.request && <p class="hint">Checks, reviews and branch rules are read once it is asked to land.</p>}
        </>
      )}
    </section>
  );
};
