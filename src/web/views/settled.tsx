import type { FC } from "hono/jsx";
import type { CardPageData } from "../../guard/report/card-page.js";
import { settledHeading } from "../../messages/findings/merging.js";
import { placeOf } from "../../messages/findings/summary.js";
import { printable } from "../../messages/text.js";
import { Excerpt } from "./excerpt.js";

export const SettledSection: FC<{ page: CardPageData }> = ({ page: { card, view, settled } }) => (
  <section id="settled" data-live>
    {view.verdict && settled.length > 0 && (
      <h2>
        {settledHeading(view.verdict)} <span class="count">{view.verdict.resolved.length}</span>
      </h2>
    )}
    {settled.map(({ places, changes }) => (
      <article class="panel finding good">
        {places.map((place) => (
          <h3>
            <code>{printable(placeOf(place))}</code> {place.how}
          </h3>
        ))}
        {changes && (
          <>
            <div class="excerpts">
              <Excerpt lines={changes.target}>On {printable(card.target)}</Excerpt>
              <Excerpt lines={changes.head}>On this branch</Excerpt>
            </div>
            <Excerpt lines={changes.merged}>As the Guard merged them</Excerpt>
          </>
        )}
      </article>
    ))}
  </section>
);
