import { type BoardFilter, FILTER_LIMIT, FILTER_STATES } from "../model/board-filter.js";
import { code, listed } from "./text.js";

/** Why the filter cannot be applied, if it cannot. */
export function filterProblem(filter: BoardFilter): string | undefined {
  if (Object.values(filter).some(({ length }) => length > FILTER_LIMIT))
    return `A filter takes up to ${FILTER_LIMIT} characters. Shorten it.`;
  if (filter.state === "" || FILTER_STATES.some((state) => state === filter.state)) return undefined;
  return `The board has no state ${code(filter.state)}. Its states are ${listed([...FILTER_STATES], 5)}.`;
}
