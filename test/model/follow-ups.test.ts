import { expect, test } from "vitest";
import { type Change, followUps } from "../../src/model/follow-ups.js";
import { NO_ORDER, PATIENCE_MS } from "../../src/model/reservations.js";
import { changed, judgedAs, readyCard, workingCard } from "./cards.js";

const jobsAfter = (change: Change) =>
  followUps(change, 1000).map(({ job, delayMs }) => (delayMs === undefined ? job.kind : `${job.kind} in ${delayMs}`));

const ready = readyCard("a");
const blocked = changed(ready, judgedAs(ready, "blocked"));
const pushing = changed(ready, { kind: "staged", stage: "pushing" });
const testing = changed(ready, { kind: "staged", stage: "testing" });
const landed = { kind: "landed", landing: { commit: "c", head: "a1", target: "main" }, verdict: null };

test.for([
  ["a verdict that clears it", blocked, judgedAs(ready, "clear"), ["integrate", "report"]],
  ["a verdict that changes nothing", ready, judgedAs(ready, "clear"), ["report"]],
  ["an error, which must not start the next try at once", ready, { kind: "faulted", error: "" }, ["report"]],
  ["its release, which must not either", pushing, { kind: "released", why: "" }, ["preview", "report"]],
  ["the start of its push", ready, { kind: "staged", stage: "pushing" }, []],
  ["the start of its test", ready, { kind: "staged", stage: "testing" }, ["preview", "report"]],
  ["its landing", pushing, landed, ["tidy", "finish", "report"]],
  ["a declaration", workingCard("a"), { kind: "declared", direct: null }, ["integrate", "preview", "report"]],
  ["a conflict that the host sees", ready, { kind: "weighed", obstacles: [{ kind: "update" }] }, ["update", "report"]],
  [
    "a wait for its dependents",
    ready,
    { kind: "ordered", order: { ...NO_ORDER, waitingSince: 0 } },
    ["integrate", `preview in ${PATIENCE_MS - 1000}`, "report"],
  ],
])("after %s", ([, before, change, jobs]) => {
  expect(jobsAfter({ kind: "card", before, after: changed(before, change), kinds: [change.kind] })).toEqual(jobs);
});

test.for([
  ["ready", ready, false, ["integrate", "preview", "report"]],
  ["under test, with news", testing, true, ["integrate", "report"]],
  ["under test, read by its own turn", testing, false, ["report"]],
  ["closed", changed(ready, { kind: "closed", at: 0 }), true, ["integrate", "tidy", "report"]],
  ["landed and unfinished", changed(ready, landed), true, ["tidy", "finish", "report"]],
])("after a refresh of a card that is %s", ([, card, wasHinted, jobs]) => {
  expect(jobsAfter({ kind: "refreshed", card, wasHinted })).toEqual(jobs);
});

test("a moved target has the waiting cards previewed, and leaves those in line to their landing", () => {
  const jobsFor = (card) => jobsAfter({ kind: "target-surveyed", repositoryId: "repository", cards: [card] });

  expect([ready, blocked, testing].map(jobsFor)).toEqual([[], ["preview"], ["integrate", "preview"]]);
});
