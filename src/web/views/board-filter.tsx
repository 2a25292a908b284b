import type { FC } from "hono/jsx";
import { type BoardFilter, FILTER_LIMIT, FILTER_STATES, isFiltering } from "../../model/board-filter.js";
import type { PageContext } from "./layout.js";
import { capitalised } from "./parts.js";

/** With its question mark, or empty. */
export function queryOf(fields: Partial<BoardFilter> & { page?: string }): string {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return query.size > 0 ? `?${query}` : "";
}

/** It lies outside the live parts, so no update touches what is being typed. */
export const FilterForm: FC<{ place: PageContext; filter: BoardFilter; agents: string[] }> = ({
  place,
  filter,
  agents,
}) => {
  const text = { maxlength: FILTER_LIMIT, autocapitalize: "none", spellcheck: false } as const;
  return (
    <search>
      <form class="filter" action={place.path}>
        <div class="search">
          <label for="q">Search</label>
          <input id="q" name="q" type="search" value={filter.q} placeholder="Title, branch, symbol or #12" {...text} />
        </div>
        <div>
          <label for="agent">Agent</label>
          <input id="agent" name="agent" value={filter.agent} list="agents" placeholder="Any" {...text} />
          <datalist id="agents" data-live>
            {agents.map((agent) => (
              <option value={agent} />
            ))}
          </datalist>
        </div>
        <div>
          <label for="state">State</label>
          <select id="state" name="state">
            <option value="">Any</option>
            {FILTER_STATES.map((state) => (
              <option value={state} selected={state === filter.state}>
                {capitalised(state)}
              </option>
            ))}
          </select>
        </div>
        <div>
          <label for="path">Path</label>
          <input id="path" name="path" value={filter.path} placeholder="File or folder" {...text} />
        </div>
        <div class="actions">
          <button type="submit">Filter</button>
          {isFiltering(filter) && <a href={place.path}>Clear</a>}
        </div>
      </form>
    </search>
  );
};
