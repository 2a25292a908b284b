import type { FC } from "hono/jsx";
import type { CardPageData, FindingExcerpts } from "../../guard/report/card-page.js";
import { causeName } from "../../messages/findings/phrases.js";
import { placeOf } from "../../messages/findings/summary.js";
import { printable } from "../../messages/text.js";
import { type Card, isLive } from "../../model/card.js";
import { isFixed } from "../../model/rules.js";
import { blocks, type Finding } from "../../model/verdict.js";
import { REASON_LIMIT } from "../forms.js";
import { Excerpt } from "./excerpt.js";
import { Form, type PageContext } from "./layout.js";
import { Badge, Commit, Paragraph, Prose, Quote, Time } from "./parts.js";

const MOST_SHOWN = 100;

type PanelProps = { place: PageContext; card: Card; finding: Finding; excerpts?: FindingExcerpts };

const FindingPanel: FC<PanelProps> = ({ place, card, finding, excerpts }) => {
  const { id, rule, message, next, causes, accepted } = finding;
  const { merged, own, cause } = excerpts ?? {};
  // The branch's lines are counted differently, so a heading over them alone takes their place.
  const where = (!merged && own && finding.inHead?.[0]) || finding;
  const isInTheWay = isLive(card) && blocks(finding);
  const tone = isInTheWay ? "bad" : "warn";
  const mayAccept = place.canPush && isInTheWay && card.pull !== null && !isFixed(rule);
  return (
    <article class={`panel finding ${tone}`}>
      <h3>
        <Badge tone={tone}>{isInTheWay ? "blocks" : accepted ? "accepted" : "warning"}</Badge> {rule}{" "}
        {where.path !== undefined && <code>{printable(placeOf(where))}</code>}
      </h3>
      <Paragraph text={message} />
      <div class="excerpts">
        {merged && <Excerpt {...merged}>Once merged</Excerpt>}
        {own && <Excerpt {...own}>This branch</Excerpt>}
        {cause && causes[0] && <Excerpt {...cause}>The cause, {causeName(causes[0])}</Excerpt>}
      </div>
      {causes.map(({ commit, pull, title = "" }) => (
        <p class="hint">
          Cause:{" "}
          {pull !== undefined && (
            <>
              <a href={`${place.gitHubUrl}/pull/${pull}`}>#{pull}</a>{" "}
            </>
          )}
          <q>{printable(title)}</q>, landed as <Commit place={place} id={commit} />
        </p>
      ))}
      {accepted && (
        <p>
          Accepted by <strong>{accepted.by}</strong> at <Time at={accepted.at} />: <q>{printable(accepted.reason)}</q>
        </p>
      )}
      {!accepted && isLive(card) && (
        <p>
          <strong>Next:</strong> <Prose text={next} />
        </p>
      )}
      {mayAccept && (
        <Form class="inline" action={`${place.path}/cards/${card.id}/accept`} person={place.person}>
          <input type="hidden" name="finding" value={id} />
          <label for={`reason-${id}`}>Intended? Say why</label>
          <input id={`reason-${id}`} name="reason" maxlength={REASON_LIMIT} required />
          <button type="submit">Accept</button>
        </Form>
      )}
    </article>
  );
};

export const VerdictSection: FC<{ place: PageContext; page: CardPageData }> = ({ place, page }) => {
  const { card, view, excerpts } = page;
  const { findings = [], unchecked = [] } = view.verdict ?? {};
  return (
    <section id="verdict" data-live>
      <h2>Findings {findings.length > 0 && <span class="count">{findings.length}</span>}</h2>
      {findings.length === 0 && (
        <div class="panel">
          <p class="empty">{whyNoFindings(card)}</p>
          {card.fault !== null && !card.request && <Quote text={card.fault} />}
        </div>
      )}
      {findings.slice(0, MOST_SHOWN).map((finding) => (
        <FindingPanel {...{ place, card, finding }} excerpts={excerpts.get(finding.id)} />
      ))}
      {findings.length > MOST_SHOWN && <p class="hint">And {findings.length - MOST_SHOWN} more.</p>}
      {unchecked.length > 0 && (
        <div class="panel">
          <h3>Not checked</h3>
          <ul>
            {unchecked.slice(0, MOST_SHOWN).map(({ path, reason }) => (
              <li>
                <code>{printable(path)}</code> <Prose text={reason} />
              </li>
            ))}
          </ul>
          {unchecked.length > MOST_SHOWN && <p class="hint">And {unchecked.length - MOST_SHOWN} more.</p>}
        </div>
      )}
    </section>
  );
};

/** It speaks of the rules alone, since a card that they pass can still be blocked. */
function whyNoFindings(card: Card): string {
  if (card.verdict)
    return card.state === "blocked" ? "None. What stops it is listed above." : "No rule found anything.";
  if (!isLive(card)) return "It was not judged.";
  return card.fault === null ? "Not judged yet." : "An error has kept the Guard from judging it. It retries by itself.";
}
