import { expect, test } from "vitest";
import { diverge } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";
import { type Edits, lines } from "../support/work-tree.js";

const SETTINGS = ".github/integration-guard.yml";
const ALL = ["conflict-marker", "migration-collision", "duplicate-key"];

async function damaged(onTarget: Edits, onHead: Edits = {}) {
  const { verdict } = await diverge({
    base: { "gen/a.yml": lines("a: 1", "b: 2", "c: 3") },
    target: { "gen/a.yml": ["a: 1", "x: 0\na: 1"], "gen/migrations/1_a.sql": "a\n", ...onTarget },
    head: {
      "gen/a.yml": ["c: 3", "c: 3\nx: 9"],
      "gen/migrations/1_b.sql": "b\n",
      "gen/b.txt": "<<<<<<< HEAD\n",
      ...onHead,
    },
  });
  return { ...verdict, levels: outlineOf(verdict).map((line) => line.split(" ", 2).join(" ")) };
}

test("the target's settings lower a rule or turn it off", async () => {
  const { outcome, levels } = await damaged({
    [SETTINGS]: "rules: { conflict-marker: warn, duplicate-key: off, migration-collision: off }",
  });
  expect({ outcome, levels }).toEqual({ outcome: "clear", levels: ["warn conflict-marker"] });
});

test("ignored paths give no finding and are not listed as unchecked", async () => {
  expect(await damaged({ [SETTINGS]: "ignore: [gen/]" })).toMatchObject({ findings: [], unchecked: [] });
});

test("the branch's own settings change nothing", async () => {
  const { levels } = await damaged(
    {},
    { [SETTINGS]: lines("ignore: gen", "rules:", ...ALL.map((rule) => `  ${rule}: off`)) },
  );
  expect(levels).toEqual(ALL.map((rule) => `block ${rule}`));
});

const AS_YAML = ".github/integration-guard.yaml";

test("the file may end in .yaml, and a fault in it is reported there", async () => {
  expect(await damaged({ [AS_YAML]: "ignore: gen" })).toMatchObject({ findings: [] });
  const { findings } = await damaged({ [AS_YAML]: "ignore: gen" }, { "a.txt": "a\n", [SETTINGS]: "mode: land" });
  expect(findings).toMatchObject([{ rule: "bad-settings", path: AS_YAML, message: expect.stringContaining("both") }]);
});
