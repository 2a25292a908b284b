import { expect, test } from "vitest";
import { marksOf, obstaclesOf, progressOf } from "../../src/messages/card-status.js";
import { describeChange } from "../../src/messages/events.js";
import { obstacles } from "../../src/model/obstacles.js";
import { offeredActions, undoingActions } from "../../src/model/offered-actions.js";
import { DEFAULT_SETTINGS } from "../../src/model/settings.js";
import { changed, factsOf, judgedAs, readyCard, requestFor, workingCard } from "./cards.js";

const TRAITS = ["held", "requested", "draft", "stacked", "found", "refused", "paused", "checkOnly"] as const;
const COMBINATIONS = Array.from({ length: 2 ** TRAITS.length }, (_, bits) =>
  Object.fromEntries(TRAITS.map((trait, index) => [trait, Boolean(bits & (1 << index))])),
);
const method = { strategy: "merge", land_via: "push", test_merge: false } as const;

function cardWith({ held, requested, draft, stacked, found, refused, paused, checkOnly }: Record<string, boolean>) {
  let card = workingCard("a");
  card = changed(card, judgedAs(card, found ? "blocked" : "clear"));
  if (requested) card = changed(card, requestFor(card));
  if (refused)
    card = changed(card, { kind: "refused", head: card.head, refusal: { kind: "refused", reason: "No.", method } });
  const facts = factsOf("a", { held, draft, stackedOn: stacked ? { subject: "p", pull: 7, branch: "p" } : undefined });
  const settings = { ...DEFAULT_SETTINGS, mode: checkOnly ? "check-only" : DEFAULT_SETTINGS.mode } as const;
  const pause = { isOn: paused, by: "admin", reason: "", at: 0 };
  return changed(card, { kind: "weighed", obstacles: obstacles(card, facts, settings, { pause }) });
}

test("a hold and a request show, and can be undone, whatever else is in the way", () => {
  for (const traits of COMBINATIONS) {
    const { held, requested, draft, stacked, found, refused, paused, checkOnly } = traits;
    const card = cardWith(traits);
    const { verbs, main } = offeredActions(card);
    const kinds = obstaclesOf(card).map(({ kind }) => kind);
    const those = (named: Record<string, boolean>) => Object.keys(named).filter((name) => named[name]);
    const label = those(traits).join();

    expect(
      marksOf(card).map(({ text }) => text),
      label,
    ).toEqual(those({ requested, "on hold": held, draft, "stacked on #7": stacked }));
    expect(verbs, label).toEqual(
      those({ land: !requested && !checkOnly, cancel: requested, hold: !held, unhold: held, retry: true }),
    );
    expect(undoingActions(card).verbs, label).toEqual(those({ cancel: requested, unhold: held }));
    expect([undefined, ...verbs], label).toContain(main);
    expect(main === "unhold", label).toBe(held);
    expect(
      kinds.filter((kind) => kind !== "check-only"),
      label,
    ).toEqual(
      those({
        findings: found,
        refusal: refused,
        stacked,
        draft,
        hold: held,
        paused: paused && requested && !checkOnly,
      }),
    );
  }
});

test("a card that has ended has no marks, obstacles or buttons", () => {
  const card = changed(cardWith({ held: true, requested: true, found: true }), { kind: "closed", at: 1 });
  expect([marksOf(card), obstaclesOf(card), offeredActions(card).verbs]).toEqual([[], [], []]);
});

test("a card is landing now only while a process is at it", () => {
  const card = changed(readyCard("a"), { kind: "staged", stage: "pushing" });
  expect([progressOf(card, true), progressOf(card, false)]).toEqual(["landing now", "in flight"]);
});

test("the record of an acceptance names what was accepted", () => {
  const accepting = (finding: string) =>
    ({ kind: "accepted", acceptance: { finding, by: "a", at: "", reason: "Meant" } }) as const;
  const silence = { kind: "missing-checks", id: "s", names: ["build"], cause: "timeout", minutes: 5 } as const;
  const card = changed(cardWith({ found: true }), { kind: "weighed", obstacles: [{ ...silence, names: ["build"] }] });
  Object.assign(card.verdict.findings[0], { path: "a.ts", line: 3, message: "It breaks `f`." });

  expect(["f", "s", "gone"].map((id) => describeChange(accepting(id), card))).toEqual([
    "Accepted finding f, type-conflict at `a.ts:3`. It breaks `f`. Reason: `Meant`",
    "Accepted finding s, no result from `build`. Reason: `Meant`",
    "Accepted finding gone. Reason: `Meant`",
  ]);
});
