import type { FC, PropsWithChildren } from "hono/jsx";
import type { CardPageData, Excerpt, FindingExcerpts } from "../../guard/report/card-page.js";
import { settledHeading } from "../../messages/findings/merging.js";
import { causeName } from "../../messages/findings/phrases.js";
import { placeOf } from "../../messages/findings/summary.js";
import { printable } from "../../messages/text.js";
import { type Card, isLive } from "../../model/card.js";
import { isFixed } from "../../model/rules.js";
import { blocks, type Finding } from "../../model/verdict.js";
import { REASON_LIMIT } from "../forms.js";
import { Form, type PageContext } from "./layout.js";
import { Badge, Commit, Paragraph, Prose, Time } from "./parts.js";

const MOST_SHOWN = 100;
const SIGNS = { added: "+", removed: "−", meant: "›" };

const Code: FC<PropsWithChildren<{ excerpt: Excerpt }>> = ({ excerpt: { path, lines }, children }) => (
  <figure class="excerpt">
    <figcaption>
      <strong>{children}</strong> <span>{printable(path)}</span>
    </figcaption>
    <div class="lines">
      {lines.map(({ number, text, mark }) => (
        <div class={mark}>
          <span class="at">{number}</span>
          <span class="sign">{mark && SIGNS[mark]}</span>
          <code>{printable(text.replaceAll("\t", "  "))}</code>
        </div>
      ))}
    </div>
  </figure>
);

type PanelProps = { place: PageContext; card: Card; finding: Finding; excerpts?: FindingExcerpts };

const FindingPanel: FC<PanelProps> = ({ place, card, finding, excerpts }) => {
  const { id, rule, message, next, causes, accepted } = finding;
  const { own, cause } = excerpts ?? {};
  const mayAccept = place.canPush && isLive(card) && card.pull !== null && blocks(finding) && !isFixed(rule);
  return (
    <article class={`panel finding ${blocks(finding) ? "bad" : "warn"}`}>
      <h3>
        <Badge tone={blocks(finding) ? "bad" : "warn"}>
          {blocks(finding) ? "blocks" : accepted ? "accepted" : "warning"}
        </Badge>{" "}
        {rule} {finding.path !== undefined && <code>{printable(placeOf(finding) ?? "")}</code>}
      </h3>
      <Paragraph text={message} />
      <div class="excerpts">
        {own && <Code excerpt={own}>This branch</Code>}
        {cause && causes[0] && <Code excerpt={cause}>The cause, {causeName(causes[0])}</Code>}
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
      {accepted ? (
        <p>
          Accepted by <strong>{accepted.by}</strong> at <Time at={accepted.at} />: <q>{printable(accepted.reason)}</q>
        </p>
      ) : (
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
  const { findings = [], unchecked = [], resolved = [], tree = null } = view.verdict ?? {};
  return (
    <section id="verdict" data-live>
      <h2>Verdict</h2>
      {findings.length === 0 && (
        <p class="panel empty">{view.verdict ? "Clear. No rule found anything." : "Not judged yet."}</p>
      )}
      {findings.slice(0, MOST_SHOWN).map((finding) => (
        <FindingPanel {...{ place, card, finding }} excerpts={excerpts.get(finding.id)} />
      ))}
      {findings.length > MOST_SHOWN && <p class="hint">And {findings.length - MOST_SHOWN} more.</p>}
      {resolved.length > 0 && (
        <div class="panel">
          <h3>{settledHeading({ tree })}</h3>
          <ul>
            {resolved.slice(0, MOST_SHOWN).map(({ path, line, how }) => (
              <li>
                <code>{printable(`${path}:${line}`)}</code> {how}
              </li>
            ))}
          </ul>
        </div>
      )}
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
        </div>
      )}
    </section>
  );
};
