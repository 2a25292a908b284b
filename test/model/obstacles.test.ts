import { expect, test } from "vitest";
import { statusOf } from "../../src/messages/card-status.js";
import { obstacleSchema, obstacles } from "../../src/model/obstacles.js";
import { settingsSchema } from "../../src/model/settings.js";
import { changed, factsOf, judgedAs, readyCard, workingCard } from "./cards.js";

const HOUR = 3_600_000;
const silence = {
  reported: [],
  unfinishedSuites: [],
  missingJobs: [],
  missingUsual: ["test"],
  skippedDraft: [],
  headSeenAt: 0,
  timeline: {},
  accepted: [],
};
const red = { ...silence, reported: [{ name: "test", state: "failed", source: "status" }], missingUsual: [] };
const objection = {
  opinions: [{ login: "reviewer", approves: false, commit: null }],
  openThreads: 1,
  hostSays: "wanting",
  lastPusher: null,
  owners: [],
};
const threads = { kind: "resolved-threads", source: "A ruleset", bypass: "never" };
const linear = { ...threads, kind: "linear-history" };
const pause = { isOn: true, by: null, reason: "" };
const parent = { subject: "b", pull: 2, branch: "b" };

test.for([
  ["nothing", {}, {}, { rules: [] }, []],
  [
    "everything at once",
    { held: true },
    { reviews: { required: 1 } },
    { pause, rules: [linear, threads], ci: red, reviews: objection },
    ["hold", "paused", "branch-rules", "failed-checks", "changes-requested", "approvals", "open-threads"],
  ],
  [
    "reviews while CI is due",
    {},
    {},
    { rules: [], ci: silence, reviews: objection },
    ["pending-checks", "changes-requested"],
  ],
  ["a failure before a pause", {}, {}, { pause, rules: [], ci: red }, ["failed-checks", "paused"]],
  ["a pause before a wait", {}, {}, { pause, rules: [], ci: silence }, ["paused", "pending-checks"]],
  ["silence from CI", { readAt: HOUR }, {}, { rules: [], ci: silence }, ["missing-checks"]],
  ["no silence on a draft", { readAt: HOUR, draft: true }, {}, { rules: [], ci: silence }, ["draft"]],
  ["nor on a stacked card", { readAt: HOUR, stackedOn: parent }, {}, { rules: [], ci: silence }, ["stacked"]],
  ["but a failure on a draft", { draft: true }, {}, { rules: [], ci: red }, ["draft", "failed-checks"]],
  [
    "an update only after the reviews",
    { isConflicted: true },
    { land_via: "api" },
    { rules: [], reviews: objection },
    ["changes-requested", "update"],
  ],
  ["a conflict on a fork", { isConflicted: true, fork: true }, { land_via: "api" }, { rules: [] }, ["host-conflict"]],
  ["a head that the request does not cover", { head: "a2" }, {}, { rules: [] }, ["unknown-pusher"]],
  ["a setting that plain git cannot honour", {}, { test_merge: true }, {}, ["needs-forge"]],
  ["a missing permission", {}, { test_merge: true }, { missingPermission: "Checks" }, ["not-permitted"]],
  ["no landing in check-only", { held: true }, { mode: "check-only" }, { rules: [linear] }, ["check-only", "hold"]],
])("a card that is asked to land is told of %s", ([, facts, settings, readings, kinds]) => {
  const found = obstacles(readyCard("a"), factsOf("a", facts), settingsSchema.parse(settings), readings);

  expect(found.map(({ kind }) => kind)).toEqual(kinds);
  expect(obstacleSchema.array().parse(JSON.parse(JSON.stringify(found)))).toEqual(found);
});

test("a card that nobody has asked to land has only its own obstacles", () => {
  const found = obstacles(workingCard("a"), factsOf("a", { draft: true, held: true }), settingsSchema.parse({}), {
    rules: [linear],
  });

  expect(found).toEqual([{ kind: "draft" }, { kind: "hold" }]);
});

test("the first obstacle decides the state, and the status lists them all behind any finding", () => {
  const card = readyCard("a");
  const failed = { kind: "failed-checks", names: ["test"] } as const;
  const held = changed(card, { kind: "weighed", obstacles: [{ kind: "hold" }, failed] });

  expect([held.state, changed(card, { kind: "weighed", obstacles: [failed] }).state]).toEqual(["queued", "blocked"]);
  expect(statusOf(changed(held, judgedAs(card, "blocked")))).toMatchObject({
    waitsFor: "blocked by type-conflict",
    next: "Mend it.",
    obstacles: [
      { kind: "findings" },
      { kind: "hold" },
      { kind: "failed-checks", waitsFor: "blocked: checks failed: `test`" },
    ],
  });
});
