import fc from "fast-check";
import { expect, test } from "vitest";
import { isReady, newCard } from "../../src/model/card.js";
import { isEventful, transition } from "../../src/model/transition.js";
import { verdictOf } from "../../src/model/verdict.js";

const head = fc.constantFrom("h1", "h2");
const target = fc.constantFrom("main", "release");
const actor = { id: 1, login: "writer", bot: false };
const factsAt = (head: string, target: string) => ({
  subject: "pull/1",
  pull: 1,
  branch: "task",
  head,
  target,
  description: "",
  readAt: 0,
});
const finding = { id: "f", rule: "text-conflict", severity: "block", message: "", next: "", causes: [] };

const change = fc.oneof(
  fc.tuple(head, target).map(([head, target]) => ({ kind: "observed", facts: factsAt(head, target) })),
  fc
    .tuple(head, target)
    .map(([head, target]) => ({ kind: "requested", request: { at: 0, via: "label", actor, head, target } })),
  fc.tuple(head, target, fc.boolean(), fc.constantFrom("b1", "b2")).map(([head, target, isBlocked, base]) => ({
    kind: "judged",
    target,
    key: "",
    verdict: verdictOf({
      base,
      head,
      target: "tip",
      tree: "tree",
      findings: isBlocked ? [finding] : [],
      unchecked: [],
    }),
  })),
  fc
    .tuple(head, fc.constantFrom("c1", "c2"))
    .map(([head, commit]) => ({ kind: "landed", landing: { commit, head }, verdict: null })),
  head.map((head) => ({ kind: "refused", head, refusal: { kind: "refused", reason: "No" } })),
  fc.constantFrom(
    { kind: "closed", at: 0 },
    { kind: "cancelled", moment: { at: 0 } },
    { kind: "retried" },
    { kind: "accepted", acceptance: { finding: "f", by: "writer", at: "", reason: "" } },
    { kind: "weighed", obstacles: [{ kind: "hold" }] },
    { kind: "weighed", obstacles: [] },
    { kind: "staged", stage: "built" },
    { kind: "released", why: "" },
  ),
);

function forEveryStep(check: (before, after) => void) {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 25, size: "max" }), (changes) => {
      let card = newCard({ id: "card", repositoryId: "repository", generation: 1 }, factsAt("h1", "main"));
      for (const next of changes) {
        const before = card;
        card = transition(card, next);
        check(before, card);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
}

test("done is final, and neither its landing nor a branch point ever changes", () => {
  forEveryStep((before, after) => {
    if (before.state === "done") expect(after).toMatchObject({ state: "done", landing: before.landing });
    if (before.branchPoint) expect(after.branchPoint).toBe(before.branchPoint);
  });
});

test("a verdict is always about the present head", () => {
  forEveryStep((_, card) => expect(card.verdict?.head ?? card.head).toBe(card.head));
});

test("a card is ready only with a request for its head and target, and with no text conflict, accepted or not", () => {
  forEveryStep((_, card) => {
    if (!isReady(card)) return;
    expect(card).toMatchObject({ request: { head: card.head, target: card.target }, closedAt: null, obstacles: [] });
    expect(card.verdict?.findings ?? []).toEqual([]);
  });
});

test("one label that is seen twice is one request in the history, and another person's is a second", () => {
  const labelled = (card, by, at) =>
    transition(card, { kind: "requested", request: { at, via: "label", actor: by, head: "h1", target: "main" } });
  const card = newCard({ id: "card", repositoryId: "repository", generation: 1 }, factsAt("h1", "main"));
  const once = labelled(card, actor, 1000);

  expect(isEventful(card, once)).toBe(true);
  expect(isEventful(once, labelled(once, actor, 2000))).toBe(false);
  expect(isEventful(once, labelled(once, { ...actor, id: 2, login: "admin" }, 2000))).toBe(true);
});
