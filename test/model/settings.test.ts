import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS, settingsSchema } from "../../src/model/settings.js";
import { parseSettings } from "../../src/model/settings-file.js";
import { storedSettings } from "../../src/model/settings-layers.js";
import { settingsJsonSchema } from "../../src/model/settings-reference.js";
import { lines } from "../support/work-tree.js";

const CLEAN = lines("targets: [main]", "agents:", "  accounts: ['agent[bot]']", "rules:", "  target-rewritten: off");

test("reads a file", () => {
  expect(parseSettings(CLEAN)).toEqual({
    problems: [],
    keys: expect.any(Array),
    settings: {
      ...DEFAULT_SETTINGS,
      targets: ["main"],
      agents: { ...DEFAULT_SETTINGS.agents, accounts: ["agent[bot]"] },
      rules: { "target-rewritten": "off" },
    },
  });
});

test.for([
  ["CRLF and a BOM", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["CR and no-break spaces", CLEAN.replaceAll("\n", "\r").replaceAll(" ", "\u00a0")],
  ["blank lines and comments", `---\n\n# Ours\n${CLEAN.replaceAll("\n", "  \n\n")}`],
  ["other letter case", CLEAN.replace("targets", "Targets").replace("accounts", "ACCOUNTS").replace("off", "Off")],
  [
    "dotted keys and single values",
    lines("targets: main", "agents.accounts: agent[bot]", "rules.target-rewritten: off"),
  ],
  ["keys that are set to null", `${CLEAN}ignore: null\nchecks: ~\n`],
  ["a key with nothing under it", `${CLEAN}checks:\n`],
])("gives the same result with %s", ([, text]) => {
  expect(parseSettings(text)).toEqual(parseSettings(CLEAN));
});

test.for(["", "\n\n", "# Nothing yet.\n", "---\n"])("takes %j for the defaults", (text) => {
  expect(parseSettings(text)).toMatchObject({ settings: DEFAULT_SETTINGS, problems: [] });
});

test("keeps a branch name that looks like a number", () => {
  expect(parseSettings("targets: [1.10, true]").settings.targets).toEqual(["1.10", "true"]);
});

test.for([
  ["targets: main\ntragets: dev", 2, "unknown key; use one of targets"],
  ["rules:\n  text-conflict: off", 2, "this rule always blocks"],
  ["rules:\n  target-rewritten: no", 2, "expected block, warn, off"],
  ["targets: main, dev", 1, "write a list"],
  ["checks:\n  required: build, test (linux, 20)", 2, "write a list"],
  ["targets: [main, origin/dev]", 1, "no origin/"],
  ["ignore: ['./']", 1, "names the whole repository"],
  ["ignore: ../dist", 1, "repository's root"],
  [`ignore: "${"{a,b}".repeat(20)}"`, 1, "more than 1000 patterns"],
  ["\ntargets: ['*']", 2, "one branch's exact name"],
  ["targets: main\nTargets: dev", 2, "set more than once"],
  ["checks: auto", 1, "expected keys: required"],
  ["agents:\n  accounts: [agent[bot]]", 2, "in quotes"],
  ["targets:\n\t- main", 2, "Tabs"],
  ["```yaml\ntargets: main\n```", 1, "code fence"],
  ["land_via: api\ntest_merge: true", 2, "needs land_via: push"],
  ["strategy: rebase", 1, "expected merge, squash"],
  ["delete_branch: maybe", 1, "expected true or false"],
  ["reviews:\n  required: two", 2, "a whole number from 0 to 10"],
  ["reviews.required: 1.5", 1, "a whole number"],
  [Buffer.from("\ufeffstrategy: squash\r\n", "utf16le").toString(), 1, "save it as UTF-8"],
  [Buffer.from("# Caf\u00e9\nignore: caf\u00e9", "latin1").toString(), 2, "save the file as UTF-8"],
  ["ignore:\n  - dist\n  - !dist/keep.ts", 3, "leading ! as a tag"],
  ["ignore:\n  - *.png", 2, "leading * as an alias"],
  ["ignore: [\u201cdist/**\u201d]", 1, "curly quotes"],
  ["- main", 1, "key: value"],
  ["__proto__.targets: main", 1, "unknown key"],
] as const)("says where %j is wrong", ([text, line, message]) => {
  expect(parseSettings(text).problems).toMatchObject([{ line, message: expect.stringContaining(message) }]);
});

test("never throws, whatever the file holds", () => {
  const piece = fc.constantFrom(
    "targets",
    "rules",
    ":",
    ": ",
    "\n",
    "  ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    "*a",
    "&a ",
    "? ",
    ".",
    "!x ",
    "'",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      expect(parseSettings(pieces.join("")).settings).toHaveProperty("checks.required");
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("reads switches and numbers as people write them, and as they were stored", () => {
  const { settings } = parseSettings(
    lines("Test_Merge: Yes", "delete_branch: off", "reviews.required: '2'", "strategy: Squash"),
  );

  expect(settings).toMatchObject({
    test_merge: true,
    delete_branch: false,
    reviews: { required: 2 },
    strategy: "squash",
  });
  expect(settingsSchema.parse(JSON.parse(JSON.stringify(settings)))).toEqual(settings);
});

test("the published JSON Schema is the present one", async () => {
  await expect(`${JSON.stringify(settingsJsonSchema(), null, 2)}\n`).toMatchFileSnapshot("../../settings.schema.json");
});

test("keeps a comma that belongs to a name or a glob", () => {
  const { settings } = parseSettings("checks.required: test (linux, 20)\nignore: src/*.{js,map}");
  expect([settings.checks.required, settings.ignore]).toEqual([["test (linux, 20)"], ["src/*.{js,map}"]]);
});

test("stored settings open without an entry of ignore that is no longer valid", () => {
  expect(storedSettings({ strategy: "squash", ignore: ["", "dist"] })).toMatchObject({
    strategy: "squash",
    ignore: ["dist"],
  });
});
