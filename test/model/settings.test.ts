import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../src/model/settings.js";
import { parseSettings } from "../../src/model/settings-file.js";
import { lines } from "../support/work-tree.js";

const CLEAN = lines("targets: [main]", "agents:", "  accounts: ['agent[bot]']", "rules:", "  target-rewritten: off");

test("reads a file", () => {
  expect(parseSettings(CLEAN)).toEqual({
    problems: [],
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
  ["a key with nothing under it", `${CLEAN}checks:\n`],
])("gives the same result with %s", ([, text]) => {
  expect(parseSettings(text)).toEqual(parseSettings(CLEAN));
});

test.for(["", "\n\n", "# Nothing yet.\n", "---\n"])("takes %j for the defaults", (text) => {
  expect(parseSettings(text)).toEqual({ settings: DEFAULT_SETTINGS, problems: [] });
});

test("keeps a branch name that looks like a number", () => {
  expect(parseSettings("targets: [1.10, true]").settings.targets).toEqual(["1.10", "true"]);
});

test.for([
  ["targets: main\ntragets: dev", 2, "unknown key; use one of targets"],
  ["rules:\n  text-conflict: off", 2, "this rule always blocks"],
  ["rules:\n  target-rewritten: no", 2, "expected block, warn, off"],
  ["targets: main, dev", 1, "one branch's exact name"],
  ["\ntargets: ['*']", 2, "one branch's exact name"],
  ["targets: main\nTargets: dev", 2, "set more than once"],
  ["checks: auto", 1, "expected keys: required"],
  ["agents:\n  accounts: [agent[bot]]", 2, "in quotes"],
  ["targets:\n\t- main", 2, "Tabs"],
  ["```yaml\ntargets: main\n```", 1, "code fence"],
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

test("the reference page lists every key, and its example is valid", () => {
  const page = readFileSync(new URL("../../docs/settings.md", import.meta.url), "utf8");
  const keys = Object.entries({ targets: [], ...DEFAULT_SETTINGS }).flatMap(([key, value]) => {
    if (key === "rules") return "rules.<rule>";
    return Array.isArray(value) ? key : Object.keys(value).map((inner) => `${key}.${inner}`);
  });

  expect([...page.matchAll(/^\| `(.+?)`/gm)].map(([, key]) => key)).toEqual(keys);
  expect(parseSettings(/```yaml\n(.*?)```/s.exec(page)[1]).problems).toEqual([]);
});
