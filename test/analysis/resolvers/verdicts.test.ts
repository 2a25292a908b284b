import { expect, test } from "vitest";
import { checkRunOnCommit } from "../../../src/messages/check-run.js";
import { verdictInTerminal } from "../../../src/messages/terminal.js";
import { run } from "../../support/cli.js";
import { branched, diverge } from "../../support/diverge.js";

const keys = {
  base: { "en.json": '{\n  "a": 1\n}' },
  target: { "en.json": ["1\n}", '1,\n  "b": 2\n}'] },
  head: { "en.json": ["1\n}", '1,\n  "c": 3\n}'] },
};
const merged = '{\n  "a": 1,\n  "b": 2,\n  "c": 3\n}';
const motto = {
  base: { "motto.txt": "Good.\n" },
  target: { "motto.txt": "Better.\n" },
  head: { "motto.txt": "Best.\n" },
};
const together = (...all) =>
  Object.fromEntries(
    ["base", "target", "head"].map((side) => [side, Object.assign({}, ...all.map((one) => one[side]))]),
  );
const tsconfig = JSON.stringify({ compilerOptions: { strict: true, lib: ["es5"], types: [] } });
const rulesOf = ({ findings }) =>
  findings.filter(({ severity }) => severity === "block").map(({ rule, path }) => `${rule} ${path}`);

test("the verdict's tree holds the settled file, and every report says so", async () => {
  const { tree, verdict } = await diverge(keys);
  expect(verdict).toMatchObject({ outcome: "clear", resolved: [{ path: "en.json", line: 3 }] });
  expect(await tree.git("show", `${verdict.tree}:en.json`)).toBe(merged);
  expect(verdictInTerminal(verdict)).toContain("Conflicts settled:\n  en.json:3: kept both sides' keys");
  expect(checkRunOnCommit(verdict, "").summary).toContain("- `en.json:3`: kept both sides' keys");
});

test.for([
  [".github/integration-guard.yml", "resolve: off\n"],
  [".gitattributes", "*.json -merge\n"],
  [".gitattributes", "*.json merge=own-driver\n"],
  [".gitattributes", "*.json linguist-generated\n"],
])("the target's %s keeps it a conflict: %s", async ([path, text]) => {
  const { verdict } = await diverge(together(keys, { target: { [path]: text } }));
  expect(verdict).toMatchObject({ outcome: "blocked", tree: null, resolved: [] });
});

test("a real conflict blocks by itself, with both sides' lines", async () => {
  const { verdict } = await diverge(together(keys, motto));
  expect(verdict).toMatchObject({
    tree: null,
    findings: [{ path: "motto.txt", sides: [{ line: 1, target: ["Better."], head: ["Best."] }] }],
  });
});

test("a real conflict hides no type conflict, and invents none", async () => {
  const code = {
    base: {
      "tsconfig.json": tsconfig,
      "tax.ts": "export const tax = () => 1;\n",
      "size.ts": "export const size = 1;\n",
    },
    target: {
      "tax.ts": ["()", "(rate: number)"],
      "size.ts": "export const size = 2, wide = 2;\n",
      "wide.ts": 'export { wide } from "./size";\n',
    },
    head: {
      "cart.ts": 'import { tax } from "./tax";\ntax();\n',
      "size.ts": "export const size = 3, tall = 3;\n",
      "tall.ts": 'export { tall } from "./size";\n',
    },
  };
  expect(rulesOf((await diverge(code)).verdict)).toEqual(["text-conflict size.ts", "type-conflict cart.ts"]);
});

test("`replay --conflicts` compares each result with its author's", async () => {
  const { tree } = await branched(keys);
  for (const [name, text] of Object.entries({
    same: merged,
    reordered: '{ "c": 3, "b": 2, "a": 1 }',
    different: "{}",
  })) {
    await tree.startBranch(name, "task");
    await tree.git("merge", "main").catch(() => "It conflicts.");
    await tree.commit({ "en.json": text }, name);
  }
  const report = JSON.parse((await run(["replay", "--conflicts", "--json", "--repo", tree.path])).stdout);
  expect(report.summary).toMatchObject({ conflicted: 3, settled: 3, same: 1, reordered: 1, different: 1 });
  for (const { title, files } of report.conflicts) expect(files).toEqual([{ path: "en.json", outcome: title }]);
  expect((await run(["replay", "--conflicts", "--target", "different", "--repo", tree.path])).stdout).toMatch(
    /author did:\n {2}\w+ {2}en.json/,
  );
});
