import type { FC } from "hono/jsx";
import type { AuditPage } from "../../guard/report/audit.js";
import { printable } from "../../messages/text.js";
import { type PageContext, RepositoryPage } from "./layout.js";
import { Badge, EventText, LinkButton, Time, type Tone } from "./parts.js";

const TONES: Record<string, Tone> = {
  landed: "good",
  requested: "busy",
  accepted: "warn",
  paused: "warn",
  held: "warn",
};

type Props = { place: PageContext; page: AuditPage; isFirst: boolean };

export const AuditLog: FC<Props> = ({ place, page: { entries, next }, isFirst }) => (
  <RepositoryPage place={place} title="Audit log" tab="Audit log">
    <div class="heading">
      <h1>Audit log</h1>
      <LinkButton href={`/api/v1${place.path}/audit.csv`}>Export CSV</LinkButton>
    </div>
    {entries.length === 0 ? (
      <p class="panel empty">Landings, requests, acceptances, holds, pauses and settings changes will appear here.</p>
    ) : (
      <table class="panel audit">
        <thead>
          <tr>
            {["When", "Who", "What", "Card", "Why"].map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map(({ at, actor, kind, card, why }) => (
            <tr>
              <td class="hint">
                <Time at={at} />
              </td>
              <td>{actor ?? "The Guard"}</td>
              <td>
                <Badge tone={TONES[kind] ?? "calm"}>{kind}</Badge>
              </td>
              <td>
                {card && (
                  <a href={`${place.path}/cards/${card.id}`}>
                    {card.pull === null ? printable(card.branch) : `#${card.pull}`}
                  </a>
                )}
              </td>
              <td class="why">
                <EventText kind={kind} why={why} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    )}
    <div class="actions">
      {!isFirst && <LinkButton href={`${place.path}/audit`}>Newest</LinkButton>}
      {next !== null && <LinkButton href={`${place.path}/audit?before=${next}`}>Older</LinkButton>}
    </div>
  </RepositoryPage>
);
