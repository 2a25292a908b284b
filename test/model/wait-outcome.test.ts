import { expect, test } from "vitest";
import { waitOutcomeOf } from "../../src/model/wait-outcome.js";

test.each([
  ["done", false, [], "done"],
  ["blocked", true, ["findings"], "blocked"],
  ["closed", false, [], "needs-agent"],
  ["working", false, [], "needs-agent"],
  ["working", false, ["pending-checks"], "waiting"],
  ["queued", true, [], "waiting"],
  ["integrating", true, ["testing"], "waiting"],
  ["queued", true, ["approvals!", "hold", "after", "parents!"], "waiting"],
  ["queued", true, ["pending-checks", "changes-requested!"], "needs-agent"],
  ["queued", true, ["draft!"], "needs-agent"],
  ["queued", true, ["after!"], "needs-agent"],
])("a card that is %s (requested: %s) behind %j means %s", (state, isRequested, kinds, outcome) => {
  const obstacles = kinds.map((kind) => ({ kind: kind.replace("!", ""), next: kind.endsWith("!") ? "Act." : null }));
  expect(waitOutcomeOf({ state, isRequested, obstacles })).toBe(outcome);
});
