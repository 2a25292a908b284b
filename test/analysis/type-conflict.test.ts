import { describe, expect, test } from "vitest";
import type { Definition, DefinitionKind } from "../../src/analysis/symbols/outline.js";
import { signatureOf } from "../../src/analysis/typescript/signature.js";
import { diverge, verdictIn } from "../support/diverge.js";
import { findingsOf, outlineOf, project } from "../support/typescript.js";
import { type Edits, lines } from "../support/work-tree.js";

const parcels = lines(
  "export const LIMIT = 20;",
  "",
  "export function ship(weight: number): string {",
  "  const label = String(weight);",
  "  return label;",
  "}",
);
const base = project({ "parcels.ts": parcels });
const needsZone: Edits = { "parcels.ts": ["weight: number", "weight: number, zone: string"] };
const caller = lines('import { ship } from "./parcels";', "", "export const label = ship(3);");

describe("blame", () => {
  test("names the landing, the definition and the next step", async () => {
    const { verdict, cause } = await diverge({ base, target: needsZone, head: { "desk.ts": caller } });

    expect(verdict.findings).toMatchObject([
      {
        rule: "type-conflict",
        severity: "block",
        path: "desk.ts",
        line: 3,
        symbol: "ship",
        causes: [{ commit: cause, pull: 41, path: "parcels.ts", line: 3 }],
        inHead: [{ path: "desk.ts", line: 3 }],
      },
    ]);
    expect(verdict.findings[0]?.message).toMatchInlineSnapshot(
      `"#41 changed \`ship\` (\`parcels.ts:3\`), and this branch has code that does not fit that. Merged, that gives TS2554 at \`desk.ts:3\`: \`Expected 2 arguments, but got 1.\` It now reads \`export function ship(weight: number, zone: string): string\`."`,
    );
    expect(verdict.findings[0]?.next).toMatchInlineSnapshot(
      `"Run \`git merge main\`, make \`desk.ts:3\` fit the new \`ship\`, commit and push."`,
    );
  });

  test("points at the head's own definition when the caller landed first", async () => {
    const { verdict, cause } = await diverge({ base, target: { "desk.ts": caller }, head: needsZone });

    expect(verdict.findings).toMatchObject([
      {
        path: "desk.ts",
        symbol: "ship",
        causes: [{ commit: cause, pull: 41 }],
        inHead: [{ path: "parcels.ts", line: 3 }],
      },
    ]);
    expect(verdict.findings[0]?.message).toMatchInlineSnapshot(
      `"This branch changed \`ship\` (\`parcels.ts:3\`), and #41 has code that does not fit that. Merged, that gives TS2554 at \`desk.ts:3\`: \`Expected 2 arguments, but got 1.\` It now reads \`export function ship(weight: number, zone: string): string\`."`,
    );
  });

  test("names both changes when the broken line is older than either", async () => {
    const { verdict } = await diverge({
      base: project({
        "scale.ts": "export function weigh(): number { return 1; }\n",
        "stamp.ts": "\nexport function stamp(weight: number | null): void {}\n",
        "desk.ts": lines('import { weigh } from "./scale";', 'import { stamp } from "./stamp";', "stamp(weigh());"),
      }),
      target: { "scale.ts": ["number", "number | null"] },
      head: { "stamp.ts": [" | null", ""] },
    });

    expect(verdict.findings).toMatchObject([
      { path: "desk.ts", symbol: "weigh", inHead: [{ path: "stamp.ts", line: 2 }] },
    ]);
    expect(verdict.findings[0]?.message).toContain("this branch changed `stamp`");
  });

  test("tells forty broken callers as one problem, and a second cause as another", async () => {
    const callers = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`desk${index}.ts`, caller]));
    const { verdict } = await diverge({
      base,
      target: { "parcels.ts": parcels.replace("LIMIT", "MOST").replace("number", "number, zone: string") },
      head: { ...callers, "limit.ts": 'export { LIMIT } from "./parcels";\n' },
    });

    expect(verdict.findings.map(({ symbol, alsoAt }) => [symbol, alsoAt?.length])).toEqual([
      ["ship", 39],
      ["LIMIT", undefined],
    ]);
  });

  test("keeps its cause and its id through later edits to the body and shifted lines", async () => {
    const { tree, verdict, cause } = await diverge({ base, target: needsZone, head: { "desk.ts": caller } });
    await tree.commit({ "parcels.ts": ["String(weight)", "zone + weight"] }, "Print the zone (#43)");
    await tree.commit({ "parcels.ts": ["export function", "/** Ships. */\nexport function"] }, "Explain (#44)");
    await tree.switchTo("task");
    await tree.commit({ "desk.ts": `// The front desk.\n${caller}` });

    expect((await verdictIn(tree)).findings).toMatchObject([
      { id: verdict.findings[0]?.id, line: 4, causes: [{ commit: cause, line: 4 }] },
    ]);
  });

  test("blames the merge commit that landed a branch, not the commit inside it", async () => {
    const { tree } = await diverge({ base, target: {}, head: { "desk.ts": caller } });
    await tree.startBranch("zones");
    await tree.commit({ "parcels.ts": ["ship", "send"] });
    await tree.switchTo("main");
    await tree.git("merge", "--no-ff", "--message", "Merge pull request #50 from acme/zones", "zones");
    const landing = await tree.git("rev-parse", "HEAD");
    await tree.commit({ "parcels.ts": ["20", "25"] }, "Raise the limit (#51)");

    expect((await verdictIn(tree)).findings).toMatchObject([
      { symbol: "ship", causes: [{ commit: landing, pull: 50 }] },
    ]);
  });

  test("says where a file went", async () => {
    const target = { "parcels.ts": null, "post/parcels.ts": parcels };
    const { verdict, cause } = await diverge({ base, target, head: { "desk.ts": caller } });

    expect(verdict.findings).toMatchObject([{ path: "desk.ts", line: 1, causes: [{ commit: cause }] }]);
    expect(verdict.findings[0]?.next).toContain("import from `post/parcels.ts`");
  });

  test("blames the landing that deleted a file which is only loaded", async () => {
    const { tree, cause } = await diverge({
      base: { ...base, "setup.ts": "export {};\n" },
      target: { "setup.ts": null },
      head: { "desk.ts": 'import "./setup";\n' },
    });
    await tree.commit(needsZone, "Add zones (#43)");

    expect((await verdictIn(tree)).findings).toMatchObject([{ path: "desk.ts", causes: [{ commit: cause }] }]);
  });

  test("points at the head's config when that is what breaks landed code", async () => {
    const { verdict, cause } = await diverge({
      base: project({ "parcels.ts": parcels }, { strict: false }),
      target: { "desk.ts": "export function greet(name) {}\n" },
      head: project({}),
    });

    expect(verdict.findings).toMatchObject([{ causes: [{ commit: cause }], inHead: [{ path: "tsconfig.json" }] }]);
  });

  test("blames a stricter config", async () => {
    const { verdict, cause } = await diverge({
      base: project({ "parcels.ts": parcels }, { strict: false }),
      target: project({}),
      head: { "desk.ts": "export function greet(name) {}\n" },
    });

    expect(verdict.findings).toMatchObject([{ path: "desk.ts", causes: [{ commit: cause, path: "tsconfig.json" }] }]);
    expect(verdict.findings[0]?.message).toContain("#41 changed `tsconfig.json`");
  });
});

test("tells a rename, a move, a deletion and a double definition apart, and warns of none again", async () => {
  const gap = "\n// a\n// b\n// c\n";
  const { verdict } = await diverge({
    base: project({
      "renamed.ts": "export function weigh(): number { return 1; }\n",
      "moved.ts": "export const stay = 0;\nexport function stamp(): void {}\n",
      "deleted.ts": "export function wrap(): string { return 'paper'; }\nexport function tie(): void {}\n",
      "twice.ts": `export const rates = {${gap}  base: 0,${gap}  ...{},\n};\n`,
    }),
    target: {
      "renamed.ts": ["weigh", "measure"],
      "moved.ts": "export const stay = 0;\n",
      "stamps.ts": "export function stamp(): void {}\n",
      "deleted.ts": null,
      "twice.ts": ["{\n", "{\n  air: 1,\n"],
    },
    head: {
      "a.ts": 'import { weigh } from "./renamed";\n',
      "b.ts": 'import { stamp } from "./moved";\n',
      "c.ts": 'import { tie, wrap } from "./deleted";\nwrap();\ntie();\n',
      "twice.ts": ["  ...{}", "  air: 2,\n  ...{}"],
    },
  });

  const said = verdict.findings.map(({ message, next }) => `${message.split(" Merged")[0]} ${next.split(", ")[1]}`);
  expect(said.toSorted()).toMatchInlineSnapshot(`
    [
      "#41 deleted \`deleted.ts\`, and this branch has code that does not fit that. replace the use of \`deleted.ts\` at \`c.ts:1\`",
      "#41 moved \`stamp\` from \`moved.ts\` to \`stamps.ts\`, and this branch has code that does not fit that. take \`stamp\` from \`stamps.ts\` at \`b.ts:1\`",
      "#41 renamed \`weigh\` to \`measure\` in \`renamed.ts\`, and this branch has code that does not fit that. use \`measure\` at \`a.ts:1\`",
      "This branch and #41 both add \`air\`. keep one \`air\` or rename yours",
    ]
  `);
});

test("counts lines as git does, and reads UTF-16", async () => {
  const { verdict } = await diverge({
    base,
    target: needsZone,
    head: {
      "desk.ts": `/* a\rb\u2028c */ ${caller}`,
      "wide.ts": Buffer.from(`\uFEFF${caller.replaceAll("\n", "\r\n")}`, "utf16le"),
    },
  });

  expect(verdict.findings).toMatchObject([{ path: "desk.ts", line: 3, alsoAt: [{ path: "wide.ts", line: 3 }] }]);
});

test.each<[string, DefinitionKind, string]>([
  ["function f({ a }: { a: 1 }): { b: 2 } ", "function", "{ return { b: 2 }; }"],
  ["const f = (it: unknown): it is { a: 1 } => ", "function", "{ return true; }"],
  ["class Van<T extends { id: 1 }> extends Car ", "class", "{ load = 1; }"],
  ["interface Van { load: 1 }", "type", ""],
])("quotes `%s` as a signature", (signature, kind, body) => {
  const text = `/* { */${signature}${body}`;

  expect(signatureOf({ kind, start: 0, end: text.length } as Definition, text)).toBe(signature);
});

describe("a file that git merged line by line", () => {
  const gap = "\n// a\n// b\n// c\n";

  test("loses an import that the other side starts to use", async () => {
    const { verdict } = await diverge({
      base: { ...base, "desk.ts": `import { ship } from "./parcels";${gap}export {};\n` },
      target: { "desk.ts": ['import { ship } from "./parcels";', ""] },
      head: { "desk.ts": ["export {};", "export const label = ship(1);"] },
    });

    expect(outlineOf(verdict)).toEqual(["type-conflict desk.ts:5 ship"]);
  });

  test("loses a local variable that the other side starts to use", async () => {
    const { verdict, cause } = await diverge({
      base: project({ "desk.ts": `export function fee(): number {\n  const rate = 2;${gap}  return 1;\n}\n` }),
      target: { "desk.ts": ["rate", "price"] },
      head: { "desk.ts": ["return 1", "return rate"] },
    });

    expect(verdict.findings).toMatchObject([
      { rule: "type-conflict", line: 6, symbol: "fee", causes: [{ commit: cause }] },
    ]);
  });

  test("is left with a name that nothing uses", async () => {
    const desk = `const rate = 2;${gap}export const a = rate;${gap}export const b = rate;\n`;
    const { verdict, cause } = await diverge({
      base: project({ "desk.ts": desk }, { noUnusedLocals: true }),
      target: { "desk.ts": ["a = rate", "a = 1"] },
      head: { "desk.ts": ["b = rate", "b = 1"] },
    });

    expect(verdict.findings).toMatchObject([{ rule: "type-conflict", line: 1, causes: [{ commit: cause }] }]);
  });

  test("gets a property that the other side's constructor may not assign", async () => {
    const van = `export class Van {\n  // fields${gap}  constructor(full: boolean) {\n    // first${gap}    // last\n  }\n}\n`;
    const { verdict } = await diverge({
      base: project({ "van.ts": van }),
      target: { "van.ts": van.replace("// fields", "load: number;").replace("// last", "this.load = 0;") },
      head: { "van.ts": ["// first", "if (full) return;"] },
    });

    expect(findingsOf(verdict, "type-conflict")).toMatchObject([{ path: "van.ts", line: 2 }]);
  });
});

test("finds a `@ts-expect-error` that the other side left with nothing to expect", async () => {
  const { verdict } = await diverge({
    base,
    target: { "parcels.ts": ["weight: number", "weight: number | string"] },
    head: { "desk.ts": lines('import { ship } from "./parcels";', "// @ts-expect-error", 'ship("heavy");') },
  });

  expect(findingsOf(verdict, "type-conflict")).toMatchObject([{ path: "desk.ts", line: 2, symbol: "ship" }]);
});

describe("an error that one side has alone", () => {
  test("stays that side's when the other moves the file and rewords the line", async () => {
    const { verdict } = await diverge({
      base: { ...base, "desk.ts": `${caller}// one\n// two\n// three\n` },
      target: needsZone,
      head: { "desk.ts": null, "front.ts": `${caller.replace("label", "sticker")}// one\n// two\n// three\n` },
    });

    expect(verdict.outcome).toBe("clear");
  });

  test("stays that side's when the other renames the function around it", async () => {
    const desk = lines('import { ship } from "./parcels";', "export function send(): void {", "  ship(3);", "}");
    const { verdict } = await diverge({
      base: { ...base, "desk.ts": desk },
      target: needsZone,
      head: { "desk.ts": ["send", "post"] },
    });

    expect(verdict.outcome).toBe("clear");
  });

  test("does not hide a new one of its kind in the same file", async () => {
    const { verdict } = await diverge({
      base: { ...base, "desk.ts": caller },
      target: needsZone,
      head: { "desk.ts": `${caller}export const second = ship(4);\n` },
    });

    expect(verdict.findings).toMatchObject([{ rule: "type-conflict", line: 4, alsoAt: undefined }]);
  });
});

test("reads an ignored file for the types that others import", async () => {
  const ignoring = { ...base, ".github/integration-guard.yml": "ignore: [parcels.ts]\n" };
  const { verdict } = await diverge({ base: ignoring, target: needsZone, head: { "desk.ts": caller } });

  expect(outlineOf(verdict)).toEqual(["type-conflict desk.ts:3 ship"]);
});

test("reports nothing in an ignored file", async () => {
  const { verdict } = await diverge({
    base: { ...base, ".github/integration-guard.yml": "ignore: [old]\n" },
    target: needsZone,
    head: { "old/desk.ts": caller.replace("./", "../"), "desk.ts": caller },
  });

  expect(verdict.findings).toMatchObject([{ path: "desk.ts", alsoAt: undefined }]);
});
