import { expect, test } from "vitest";
import type { Command } from "../../src/model/command.js";
import { isFulfilled, repeats } from "../../src/model/repeated-commands.js";
import { changed, requestFor, workingCard } from "./cards.js";

const actor = { id: 1, login: "writer", bot: false };
const retry: Command = { key: "first", instruction: { verb: "retry" }, via: "page", actor, at: 0 };

test.for<[string, Partial<Command>, boolean, boolean]>([
  ["a second click", { at: 300 }, true, true],
  ["a later press while the first still waits", { at: 60_000 }, false, true],
  ["a later press", { at: 60_000 }, true, false],
  ["another person's press", { actor: { ...actor, id: 2 } }, true, false],
  ["another button", { instruction: { verb: "land" } }, true, false],
  ["a comment", { via: "comment" }, true, false],
])("whether %s repeats the last command", ([, change, handled, isRepeat]) => {
  expect(repeats({ ...retry, key: "second", ...change }, { command: retry, handled })).toBe(isRepeat);
});

test("Land has nothing to do only where that head is already requested for that target", () => {
  const card = workingCard("a");
  const requested = changed(card, requestFor(card));
  const land = { instruction: { verb: "land" }, head: "a1", target: "main" } as const;
  expect(isFulfilled(requested, land)).toBe(true);
  expect(isFulfilled(card, land)).toBe(false);
  expect(isFulfilled(requested, { ...land, head: "a2" })).toBe(false);
  expect(isFulfilled(requested, { ...land, target: "next" })).toBe(false);
});
