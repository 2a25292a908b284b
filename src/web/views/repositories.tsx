import type { FC } from "hono/jsx";
import type { CardState } from "../../model/card.js";
import type { Person } from "../sessions.js";
import { Page } from "./layout.js";
import { Badge, LinkButton } from "./parts.js";

export interface RepositoryRow {
  name: string;
  isAdmin: boolean;
  counts: Partial<Record<CardState, number>>;
}

const Row: FC<RepositoryRow> = ({
  name,
  isAdmin,
  counts: { working = 0, queued = 0, integrating = 0, blocked = 0 },
}) => (
  <li>
    <a class="title" href={`/repos/${name}`}>
      {name}
    </a>
    {working + queued + integrating + blocked === 0 && <span class="hint">No work under way</span>}
    {working > 0 && <Badge tone="calm">{working} working</Badge>}
    {queued + integrating > 0 && <Badge tone="busy">{queued + integrating} queued</Badge>}
    {blocked > 0 && <Badge tone="bad">{blocked} blocked</Badge>}
    {isAdmin && (
      <a href={`/repos/${name}/doctor`} aria-label={`Doctor for ${name}`}>
        Doctor
      </a>
    )}
  </li>
);

type Props = { person: Person; rows: RepositoryRow[]; installUrl?: string };

export const Repositories: FC<Props> = ({ person, rows, installUrl }) => (
  <Page title="Repositories" person={person} isNarrow>
    <div class="heading">
      <h1>Repositories</h1>
      {installUrl && <LinkButton href={installUrl}>Guard a repository</LinkButton>}
    </div>
    {rows.length > 0 ? (
      <ul class="panel rows">
        {rows.map((row) => (
          <Row {...row} />
        ))}
      </ul>
    ) : (
      <p class="panel empty">None that you can read is guarded. Install the App on one, or ask its admin for access.</p>
    )}
  </Page>
);
