import fc from "fast-check";
import { expect, test } from "vitest";
import { targetsOf } from "../../src/model/settings.js";
import { parseSettings } from "../../src/model/settings-file.js";
import { layered, valuesAfter, valuesInYaml } from "../../src/model/settings-layers.js";
import { SETTINGS_FIELDS } from "../../src/model/settings-reference.js";
import { formOf } from "../../src/web/forms.js";
import { listIn, typedForm, valuesIn } from "../../src/web/typed-values.js";

const NO_FILE = parseSettings("");

/** As a browser posts it, and the page then reads it. */
async function saved(fields: Record<string, string>, stored = {}, file = NO_FILE) {
  const posted = Object.entries(fields).map(([key, text]) => [key, text.replace(/\r\n?|\n/g, "\r\n")]);
  const typed = valuesIn(await formOf({ req: { text: () => String(new URLSearchParams(posted)) } }), stored);
  const { values, problems } = valuesAfter(stored, typed.values, file);
  return { values, problems: { ...problems, ...typed.unreadable } };
}

test.each([
  ["auto", "auto"],
  ['"auto"', ["auto"]],
  ["[]", []],
  ["[test, lint]", ["test", "lint"]],
  ['["test (20, ubuntu)", lint]', ["test (20, ubuntu)", "lint"]],
  ["- \"vendor/**\"\r\n\r\n  - '*.js'", ["vendor/**", "*.js"]],
  ["test\u00a0(ubuntu, 20)\nci / e2e (a, f(x), b)", ["test (ubuntu, 20)", "ci / e2e (a, f(x), b)"]],
  ['"Build, test and lint"', ["Build, test and lint"]],
  ["**/*.{png,svg}\n{a,b}/**", ["**/*.{png,svg}", "{a,b}/**"]],
  ["* build\n\u2022 test\n*.js", ["build", "test", "*.js"]],
  ["[ab]*.[ch]", "[ab]*.[ch]"],
  ["[ci] build\n[ci] test [fast]", ["[ci] build", "[ci] test [fast]"]],
])("the field %j is the list %j", (typed, value) => {
  expect(listIn(typed, "checks.required")).toEqual({ value });
});

test.each([
  ["build,\ntest", "one entry on each line"],
  ['"build", "test"', "one entry on each line"],
  ["Auto\nbuild", "auto cannot be part of a list"],
  ["[build, test", "one entry on each line"],
  ["[src/*.{js,map}]", "no [ ] around them"],
  ["[*.js]", "leading * as an alias"],
  ["[dist, !dist/keep.ts]", "leading ! as a tag"],
  [",".repeat(70_000), "over the limit"],
])("field %# is refused", (typed, cause) => {
  expect(listIn(typed, "checks.required")).toEqual({ problem: expect.stringContaining(cause) });
});

test.each([
  ["checks.required", "build, test", "write a list"],
  ["checks.required", "test (20, ubuntu), lint", "write a list"],
  ["checks.timeout_minutes", "1,000", "a number with no comma"],
  ["targets", "14,15", "write a list"],
  ["agents.accounts", "one,two", "write a list"],
  ["agents.accounts", "198982749,209825114", "write a list"],
  ["agents.accounts", "one[bot] two[bot]", "holds a space"],
  ["agents.branches", "agent/  bot/", "holds a space"],
  ["ignore", "./", "the whole repository"],
  ["ignore", "././", "the whole repository"],
  ["ignore", "\u201cdist\u201d", "curly quotes"],
  ["targets", "origin/main", "no origin/"],
])("the page, the API and the file all refuse %s: %s", async (key, text, cause) => {
  const message = expect.stringContaining(cause);
  expect(await saved({ [key]: text })).toMatchObject({ problems: { [key]: message } });
  expect(valuesAfter({}, { [key]: text }, NO_FILE)).toMatchObject({ problems: { [key]: message } });
  expect(parseSettings(`${key}: ${text}`).problems).toMatchObject([{ message }]);
});

test.each([
  ["[lint, test (20, ubuntu)]", "every comma ends an entry"],
  ["[auto, lint]", "auto cannot be part of a list"],
])("the page and the file both refuse the checks %s", async (text, cause) => {
  const message = expect.stringContaining(cause);
  expect(await saved({ "checks.required": text })).toMatchObject({ problems: { "checks.required": message } });
  expect(parseSettings(`checks.required: ${text}`).problems).toMatchObject([{ message }]);
});

test("a number with a comma is named as such under a nested key too", () => {
  const { problems } = parseSettings("checks:\n  timeout_minutes: 1,000\n");
  expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining("a number with no comma") }]);
});

test("a branch that is named twice is one target", () => {
  expect(targetsOf(parseSettings("targets: [main, next, main]").settings, "main")).toEqual(["main", "next"]);
});

const pieces = [
  "a",
  "Auto",
  "auto",
  "1.10",
  "null",
  "./",
  "- ",
  "* ",
  ", ",
  ": ",
  " #",
  ..."[](){}\"'*!/\\ \n\t\u00a0\u2028é",
];
const entry = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((some) => some.join(""));
const anyValue = ({ isList, choices }) =>
  isList
    ? fc.oneof(entry, fc.array(entry, { maxLength: 3 }))
    : choices
      ? fc.constantFrom(...choices)
      : fc.integer({ min: 0, max: 10 });
const sent = fc.record(Object.fromEntries(SETTINGS_FIELDS.map((field) => [field.key, anyValue(field)])), {
  requiredKeys: [],
});
/** Whatever of it the API would store. */
const stored = sent.map((values) => {
  const { problems } = valuesAfter({}, values, NO_FILE);
  return valuesAfter({}, Object.fromEntries(Object.entries(values).filter(([key]) => !problems[key])), NO_FILE).values;
});
const shown = (values) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, typedForm(value)]));

test("showing the settings and saving them unchanged changes nothing, whatever the file sets", async () => {
  const files = ["", "land_via: api", "test_merge: true\nignore: []"].map(parseSettings);
  await fc.assert(
    fc.asyncProperty(stored, fc.constantFrom(...files), async (values, file) => {
      const open = Object.entries(shown(values)).filter(([key]) => !file.keys?.includes(key));
      expect(await saved(Object.fromEntries(open), values, file)).toEqual({ values, problems: {} });
      // The text says it all by itself, so editing one entry cannot disturb the others.
      expect(await saved(shown(values))).toEqual({ values, problems: {} });
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("the export keeps a name that holds a comma, or is a keyword", () => {
  const values = { "checks.required": ["Build, test", "test (20, ubuntu)", "auto"], ignore: ["{a,b}/**"], targets: [] };
  expect(parseSettings(valuesInYaml(values))).toMatchObject({ problems: [], settings: layered(values, NO_FILE) });
});
