import fc from "fast-check";
import { expect, test } from "vitest";
import { canGitHubReach } from "../../src/github/manifest-flow.js";
import { parseSettings } from "../../src/model/settings-file.js";
import { layered, valuesFromPage, valuesInYaml, valuesOf } from "../../src/model/settings-layers.js";
import { SETTINGS_FIELDS } from "../../src/model/settings-reference.js";

const typed = ({ choices, isList }) =>
  isList
    ? fc.subarray(["main", "1.10", "true"])
    : choices
      ? fc.constantFrom(...choices)
      : fc.integer({ min: 1, max: 10 });
const values = fc.record(Object.fromEntries(SETTINGS_FIELDS.map((field) => [field.key, typed(field)])), {
  requiredKeys: [],
});

test("whatever the page holds, the settings are valid, the file's keys win, and the export says the same", () => {
  fc.assert(
    fc.property(values, values, (page, inFile) => {
      const file = parseSettings(valuesInYaml(inFile));
      fc.pre(file.problems.length === 0);
      const settings = layered(page, file);

      const keys = Object.keys(inFile);
      expect(valuesOf(settings, keys)).toEqual(valuesOf(file.settings, keys));
      const dropped = Object.keys(page).filter((key) => !(key in inFile) && !(key in valuesFromPage(page, file)));
      expect(["test_merge", "land_via"]).toEqual(expect.arrayContaining(dropped));
      expect(parseSettings(valuesInYaml(valuesOf(settings))).settings).toEqual(settings);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test("every key has a meaning to show", () => {
  expect(SETTINGS_FIELDS.filter(({ meaning }) => meaning === "")).toEqual([]);
});

test.for([
  ["https://guard.example.com", true, true],
  ["http://localhost:3000", false, false],
  ["http://[::1]:3000", false, false],
  ["http://192.168.1.5", false, true],
  ["http://laptop.local", false, true],
])("%s: github.com can reach it (%s), and an Enterprise Server (%s)", ([address, ...expected]) => {
  expect(["https://github.com", "https://git.example.com"].map((web) => canGitHubReach(address, web))).toEqual(
    expected,
  );
});
