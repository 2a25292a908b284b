import type { Hub, Repository } from "../state/model.js";
import type { CheckRule } from "./schemas.js";

type Required = CheckRule["required_status_checks"][number];

/** From worst to best, in the words of GitHub's refusals. */
const STATES = ["failing", "errored", "cancelled", "in progress", "queued", "pending", "expected", "passed"] as const;
export type CheckState = (typeof STATES)[number];

const PASSING = ["success", "neutral", "skipped"];
const STATUS_STATES = { success: "passed", pending: "pending", failure: "failing", error: "errored" } as const;

/** A run and a status that share the name must both pass. */
export function checkState(hub: Hub, repository: Repository, sha: string, required: Required): CheckState {
  const { context, integration_id: source } = required;
  const bot = hub.apps.find(({ id }) => id === source)?.bot;
  const run = repository.checkRuns.findLast(
    ({ name, suite }) => name === context && suite.sha === sha && (!source || suite.app.id === source),
  );
  const status = repository.statuses
    .filter(({ creator }) => !source || creator === bot || (creator.type === "Bot" && creator.id === source))
    .findLast((status) => status.sha === sha && status.context.toLowerCase() === context.toLowerCase());
  const states: CheckState[] = status ? [STATUS_STATES[status.state]] : [];
  if (run?.status === "completed") {
    states.push(
      PASSING.includes(run.conclusion ?? "") ? "passed" : run.conclusion === "cancelled" ? "cancelled" : "failing",
    );
  } else if (run) states.push(run.status === "queued" ? "queued" : "in progress");
  return STATES.find((state) => states.includes(state)) ?? "expected";
}

/** Without a commit, as for a pull request that is behind a strict base, every check is still expected. */
export function unmetChecks(hub: Hub, repository: Repository, sha: string | undefined, rule: CheckRule): string[] {
  const all = rule.required_status_checks;
  const unmet = all
    .map((required) => ({ ...required, state: sha ? checkState(hub, repository, sha, required) : "expected" }))
    .filter(({ state }) => state !== "passed");
  const [first] = unmet;
  if (!first) return [];
  if (all.length === 1 || unmet.length === 1) {
    const fromElsewhere =
      sha &&
      first.state === "expected" &&
      checkState(hub, repository, sha, { ...first, integration_id: undefined }) !== "expected";
    const problem = fromElsewhere ? "was not set by the expected GitHub app" : `is ${first.state}`;
    return [`Required status check "${first.context}" ${problem}.`];
  }
  const count = `${unmet.length} of ${all.length} required status checks`;
  const tally = STATES.map((state) => ({ state, size: unmet.filter((check) => check.state === state).length }))
    .filter(({ size }) => size > 0)
    .map(({ state, size }) => `${size} ${state}`);
  return [tally.length === 1 ? `${count} are ${first.state}.` : `${count} have not succeeded: ${tally.join(" and ")}.`];
}
