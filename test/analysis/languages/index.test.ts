import fc from "fast-check";
import { expect, test } from "vitest";
import { type Listing, listingOf, loadLanguage } from "../../../src/analysis/languages/all.js";
import { fingerprintOf, type Source } from "../../../src/analysis/languages/items.js";
import { parserFor } from "../../../src/analysis/languages/syntax.js";
import { qualifiedName } from "../../../src/analysis/symbols/outline.js";
import { branched, diverge, verdictIn } from "../../support/diverge.js";
import { outlineOf } from "../../support/findings.js";

const body = (end: string) => ["a = 1", "b = 2", "c = 3", "d = 4"].map((line) => `        ${line}${end}\n`).join("");

/** Each has a type `Oven`, with a method `heat` that gives 100 and a method `bake` of four lines. */
const OVENS: Record<string, string> = {
  "oven.js": `export class Oven {\n  heat() { return 100; }\n\n  bake() {\n${body(";")}  }\n}\n`,
  "oven.py": `class Oven:\n    def heat(self):\n        return 100\n\n    def bake(self):\n${body("")}`,
  "oven.go": `package oven\n\ntype Oven struct {\n}\n\nfunc (o Oven) heat() int { return 100 }\n\nfunc (o Oven) bake() {\n${body("")}}\n`,
  "lib.rs": `mod cook;\npub struct Oven {\n}\n\nimpl Oven {\n  fn heat(&self) -> u8 { 100 }\n\n  fn bake(&self) {\n${body(";")}  }\n}\n`,
  "Oven.java": `class Oven {\n  int heat() { return 100; }\n\n  void bake() {\n${body(";")}  }\n}\n`,
};

const COOKS = {
  "cook.js": 'import { Oven } from "./oven.js";\nnew Oven().heat();\n',
  "cook.py": "from oven import Oven\nOven().heat()\n",
  "cook.go": "package oven\nfunc cook(o Oven) { o.heat() }\n",
  "cook.rs": "use crate::Oven;\nfn cook(o: Oven) { o.heat(); }\n",
  "Cook.java": "class Cook {\n  int cook(Oven o) { return o.heat(); }\n}\n",
};

function ovens(edit: (text: string) => string) {
  return Object.fromEntries(Object.entries(OVENS).map(([path, text]) => [path, edit(text)]));
}

async function sourceOf(path: string, text: string): Promise<Source> {
  return (await loadLanguage(listingOf(path) as Listing)).read(text);
}

test("the rules on symbols and declarations work in every language", async () => {
  const { tree } = await branched({
    base: { ...OVENS, "cook.rs": "" },
    target: ovens((text) => text.replace("100", "212").replace("a = 1", "a = 9")),
    head: { ...ovens((text) => text.replace("d = 4", "d = 9")), ...COOKS },
  });
  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict)).toEqual([
    ...Object.keys(COOKS).map((path) => `warn inferred-dependency ${path}:2 #41`),
    ...["oven.js:4", "oven.py:5", "oven.go:8", "lib.rs:8", "Oven.java:4"].map((at) => `warn same-symbol ${at} #41`),
  ]);
  expect(new Set(verdict.findings.map(({ symbol }) => symbol))).toEqual(new Set(["Oven.heat", "Oven.bake"]));
});

test("a finding says what changed, where it breaks, and what to do", async () => {
  const { verdict } = await diverge({
    base: { "users.py": "def create(name):\n    pass\n\n\ndef drop():\n    return 1\n" },
    target: { "users.py": "def create(name, role):\n    pass\n\n\ndef remove():\n    return 1\n" },
    head: { "signup.py": "import users\n\n\ndef run():\n    users.create(1)\n    users.create(2)\n    users.drop()\n" },
  });
  expect(verdict.findings.map(({ symbol, message, next }) => [symbol, message, next])).toMatchInlineSnapshot(`
    [
      [
        "create",
        "#41 changed \`create\` (\`users.py:1\`), and this branch has code that does not fit that. Merged, the arguments at \`signup.py:5\` do not match the parameters of \`create\`. It breaks 1 other line too. It now reads \`def create(name, role)\`.",
        "Run \`git merge main\`, make \`signup.py:5\` and the other lines listed fit the new \`create\`, commit and push.",
      ],
      [
        "drop",
        "#41 renamed \`drop\` to \`remove\` in \`users.py\`, and this branch has code that does not fit that. Merged, \`drop\` is not defined where \`signup.py:7\` uses it.",
        "Run \`git merge main\`, use \`remove\` at \`signup.py:7\`, commit and push.",
      ],
    ]
  `);
});

test.each(Object.entries(OVENS))("%s: line ends, a BOM and comments change no definition", async (path, text) => {
  const mark = path.endsWith(".py") ? "#" : "//";
  const retyped = `\uFEFF${mark} é😀\n${text}`
    .replace("b = 2", `${mark} why\n        b  =  2`)
    .replaceAll("\n", "\r\n");
  const [plain, other] = [await sourceOf(path, text), await sourceOf(path, retyped)];
  expect(plain.definitions.map(qualifiedName)).toEqual(expect.arrayContaining(["Oven", "Oven.heat", "Oven.bake"]));
  expect(other.definitions.map(fingerprintOf)).toEqual(plain.definitions.map(fingerprintOf));
});

const PARTS: Record<string, string[]> = {
  "a.py": [
    "def f(a):\n    return g(a)\n",
    "@wrap\nclass A(B):\n    x = 1\n",
    'S = """\n\ndef inside(): pass\n"""\n',
    "import os\n",
  ],
  "a.go": [
    "func f() {\n\tg(1)\n}\n",
    "type A struct {\n\tB\n}\n",
    "var s = `\n}\n\nfunc inside() {}`\n",
    "const (\n\tC = 1\n)\n",
  ],
  "a.rs": [
    "fn f() {\n    g(1);\n}\n",
    "#[cfg(a)]\nimpl A {\n    fn h() {}\n}\n",
    "/*\n}\n\nfn inside() {} */\n",
    "use a::b;\n",
  ],
};

test.each(Object.entries(PARTS))("%s: a file reads the same in pieces as whole", async (path, parts) => {
  const listing = listingOf(path) as Listing;
  const [{ language, read }, parse] = [await loadLanguage(listing), await parserFor(listing.grammar)];
  const summary = ({ items }: Source) =>
    items.map((item) => [
      fingerprintOf(item),
      item.start,
      item.line,
      item.parent?.name,
      item.uses.map(({ line }) => line + item.linesAbove),
    ]);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 8 }), (chosen) => {
      const text = chosen.join("\n");
      expect(summary(read(text))).toEqual(summary(language.read(text, parse)));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("code that nests deeper than the stack goes is unreadable, and no crash", async () => {
  const source = await sourceOf("deep.js", `x = ${"[".repeat(50_000)}${"]".repeat(50_000)};\n`);
  expect(source.isUnreadable).toBe(true);
});
