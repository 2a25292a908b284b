import { describe, expect, test } from "vitest";
import { diverge } from "../support/diverge.js";
import { outlineOf, project } from "../support/typescript.js";
import { type Edits, lines } from "../support/work-tree.js";

const oven = lines(
  "export class Oven {",
  "  heat(): number {",
  "    let degrees = 180;",
  "    degrees += 0;",
  "    return degrees;",
  "  }",
  "",
  "  light(): boolean {",
  "    return true;",
  "  }",
  "}",
  "export interface Kitchen { oven: Oven }",
);
const base = project({ "oven.ts": oven });
const fahrenheit: Edits = { "oven.ts": ["180", "356"] };
const bake = (body: string) =>
  lines('import type { Kitchen } from "./oven";', "export function bake(kitchen: Kitchen): void {", `  ${body}`, "}");

describe("inferred-dependency", () => {
  test("warns of a new call to a method whose body changed", async () => {
    const { verdict, cause } = await diverge({
      base,
      target: fahrenheit,
      head: { "bake.ts": bake("kitchen.oven.heat();") },
    });

    expect(verdict.outcome).toBe("clear");
    expect(outlineOf(verdict)).toEqual(["inferred-dependency bake.ts:3 Oven.heat"]);
    expect(verdict.findings[0]?.causes).toMatchObject([{ commit: cause, pull: 41, path: "oven.ts", line: 2 }]);
  });

  test.each<[string, Edits, Edits, Edits]>([
    ["a call to another member", {}, fahrenheit, { "bake.ts": bake("kitchen.oven.light();") }],
    [
      "a call that was there before",
      { "bake.ts": bake("kitchen.oven.heat();") },
      fahrenheit,
      { "bake.ts": bake("kitchen.oven.heat() + 1;") },
    ],
    [
      "a change to comments, parentheses and layout",
      {},
      { "oven.ts": ["= 180;", "=\n      (180); // Celsius"] },
      { "bake.ts": bake("kitchen.oven.heat();") },
    ],
    [
      "a function that moved, and that its old file passes on",
      { "timer.ts": "export const idle = 0;\nexport function ring(): void {}\n" },
      {
        "timer.ts": 'export const idle = 0;\nexport { ring } from "./bell";\n',
        "bell.ts": "export function ring(): void {}\n",
      },
      { "bake.ts": lines('import { ring } from "./timer";', "ring();") },
    ],
    [
      "an enum that gained a member",
      { "mode.ts": "export enum Mode { Fan }\n" },
      { "mode.ts": ["Fan", "Fan, Grill"] },
      { "bake.ts": lines('import { Mode } from "./mode";', "export const mode = Mode.Fan;") },
    ],
    ["a key that is spelt like the member", {}, fahrenheit, { "bake.ts": bake("String({ heat: kitchen.oven });") }],
    ["a member of that name on another type", {}, fahrenheit, { "sun.ts": "export const sun = { heat: 1 }.heat;\n" }],
    [
      "a type that the compiler has checked",
      {},
      { "oven.ts": ["{ oven", "{ sink?: 1; oven"] },
      { "bake.ts": bake("kitchen.oven;") },
    ],
  ])("says nothing of %s", async (_, files, target, head) => {
    const { verdict } = await diverge({ base: { ...base, ...files }, target, head });

    expect(verdict.findings).toEqual([]);
  });

  test("warns where a type passes through a package, which hides it from the compiler", async () => {
    const recipe = lines(
      'import { z } from "zod";',
      "const schema = z.object({ minutes: z.number() });",
      "export type Recipe = z.infer<typeof schema>;",
    );
    const { verdict } = await diverge({
      base: project({ "recipe.ts": recipe }),
      target: { "recipe.ts": ["minutes", "seconds"] },
      head: {
        "timer.ts": lines('import type { Recipe } from "./recipe";', "export const time = (r: Recipe) => r.minutes;"),
      },
    });

    expect(outlineOf(verdict)).toEqual(["inferred-dependency timer.ts:2 schema"]);
  });

  test("stands in for type-conflict only when that rule is off", async () => {
    const edits = {
      target: { "oven.ts": ["heat()", "heat(fan: boolean)"] } as Edits,
      head: { "bake.ts": bake("kitchen.oven.heat();") },
    };
    const off = { ".github/integration-guard.yml": "rules: { type-conflict: off }\n" };

    expect(outlineOf((await diverge({ base, ...edits })).verdict)).toEqual(["type-conflict bake.ts:3 Oven.heat"]);
    expect(outlineOf((await diverge({ base: { ...base, ...off }, ...edits })).verdict)).toEqual([
      "inferred-dependency bake.ts:3 Oven.heat",
    ]);
  });
});

describe("same-symbol", () => {
  const converted: Edits = { "oven.ts": ["return degrees", "return degrees * 1.8 + 32"] };

  test("warns when both sides edit one method, at its place in the merge and in the head", async () => {
    const target = { "oven.ts": `// Ovens.\n${oven.replace("180", "356")}` };
    const { verdict, cause } = await diverge({ base, target, head: converted });

    expect(verdict.findings).toMatchObject([
      {
        rule: "same-symbol",
        severity: "warn",
        symbol: "Oven.heat",
        line: 3,
        inHead: [{ line: 2 }],
        causes: [{ commit: cause }],
      },
    ]);
  });

  test.each<[string, Edits]>([
    ["two members of one class", { "oven.ts": ["true", "false"] }],
    ["a comment on one side", { "oven.ts": ["return degrees;", "return degrees; // Hot."] }],
    ["one edit made on both sides", { "oven.ts": oven.replace("180", "356").replace("true", "false") }],
  ])("says nothing of %s", async (_, head) => {
    const { verdict } = await diverge({ base, target: { ...fahrenheit, "more.ts": "export {};\n" }, head });

    expect(verdict.findings).toEqual([]);
  });

  test("says nothing of two entries added to a list, unless the list holds code", async () => {
    const list = (name: string, entry: string) =>
      lines(`export const ${name} = [`, "  1,", "  2,", `  ${entry},`, "  4,", "];");
    const both = list("sizes", "3") + list("steps", "() => 3");
    const { verdict } = await diverge({
      base: project({ "lists.ts": both }),
      target: { "lists.ts": both.replaceAll("  1,", "  0,\n  1,") },
      head: { "lists.ts": both.replaceAll("  4,", "  4,\n  5,") },
    });

    expect(verdict.findings.map(({ symbol }) => symbol)).toEqual(["steps"]);
  });

  test.each([
    [15, ["same-symbol long.ts:1 long"]],
    [140, []],
  ])("in a very long function, sets an edit at step 10 against one at step %i", async (step, expected) => {
    const steps = Array.from({ length: 150 }, (_, index) => `  String(${index});`);
    const { verdict } = await diverge({
      base: project({ "long.ts": lines("export function long(): void {", ...steps, "}") }),
      target: { "long.ts": ["(10)", "(-1)"] },
      head: { "long.ts": [`(${step})`, "(-2)"] },
    });

    expect(outlineOf(verdict)).toEqual(expected);
  });
});
