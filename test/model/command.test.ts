import fc from "fast-check";
import { expect, test } from "vitest";
import { inOrderGiven, instructionsIn, precedes } from "../../src/model/command.js";

test.for([
  "/guard land",
  "\uFEFF/guard land\r\n",
  "  /GUARD   Land.  ",
  "/guard\u00a0land",
  "Looks good.\r\n\r\n/guard land\r\n\r\nThanks!",
  "```\ncode\n```\n/guard land",
  "<!-- a hint --> /guard land <!-- another -->",
  "Open a comment with `<!--`.\n/guard land\nClose it with `-->`.",
  "```\n<!--\n```\n/guard land",
  "<details>\n/guard land\n</details>",
])("reads %j as a request to land", (comment) => {
  expect(instructionsIn(comment)).toEqual([{ verb: "land" }]);
});

test.for([
  "Should I /guard land this?",
  "`/guard land`",
  "> /guard land",
  "```sh\n/guard land\n```",
  "````\n```\n/guard land\n````",
  "<!--\n/guard land\n-->",
  "See <!-- this\n/guard land\n-->",
  "<!--\n\n```\n```\n\n/guard land",
  "<details>\n```\n/guard land\n```",
  "1. Run\n     ```\n/guard land\n     ```",
  "/guardian land",
])("takes %j for a mention only", (comment) => {
  expect(instructionsIn(comment)).toEqual([]);
});

test.for(["/guard land after the release", "/guard merge", "    /guard land", "/guard accept 7f3a9c"])(
  "does not guess at %j",
  (text) => {
    expect(instructionsIn(text)).toEqual([{ verb: "unreadable", text }]);
  },
);

test("reads several commands, and a cancel with its reason", () => {
  expect(instructionsIn("/guard accept `7F3A9C`: On purpose\n/guard cancel not yet\n/guard")).toEqual([
    { verb: "accept", finding: "7f3a9c", reason: "On purpose" },
    { verb: "cancel" },
    { verb: "help" },
  ]);
});

test("no command is obeyed after one that it precedes, however they arrive", () => {
  const command = fc.record({
    at: fc.nat(1),
    sequence: fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined, freq: 3 }),
    instruction: fc.constantFrom({ verb: "land" }, { verb: "cancel" }),
  });
  fc.assert(
    fc.property(fc.array(command), (arrived) => {
      const ordered = inOrderGiven(arrived);
      const late = ordered.filter((one, index) => ordered.slice(0, index).some((earlier) => precedes(one, earlier)));
      expect([late, ordered.length]).toEqual([[], arrived.length]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.for([
  ["a label and a comment's cancel", undefined, 7],
  ["a comment's request and a page's cancel", 7, undefined],
] as const)("of %s in one second, the cancel is obeyed last", ([, asked, cancelled]) => {
  const land = { at: 1000, sequence: asked, instruction: { verb: "land" } };
  const cancel = { at: 1000, sequence: cancelled, instruction: { verb: "cancel" } };

  expect(inOrderGiven([land, cancel])).toEqual([land, cancel]);
  expect(inOrderGiven([cancel, land])).toEqual([land, cancel]);
});
