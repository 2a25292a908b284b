import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveFile } from "../../../src/analysis/resolvers/resolve-file.js";

/** A file that holds a set: its text before, between and after the entries, and the text of one entry. */
const set = (path, opening, between, closing, entry) => ({
  path,
  render: (entries) => opening + entries.map(([name, value]) => entry(name, value)).join(between) + closing,
});
const npmEntry = (name, value) => `    "node_modules/${name}": {\n      "version": "${value}.0.0"\n    }`;

/** Where an entry has no value, it can only be added or removed. */
const SETS = {
  "TypeScript imports": set(
    "a.ts",
    "// Licence.\n\n",
    "\n",
    "\n\nrun();\n",
    (name) => `import { ${name} } from "./${name}";`,
  ),
  "names in an import": set("a.js", "import { ", ", ", ' } from "./all";\n', (name) => name),
  "re-exports": set("a.ts", "export {\n", "\n", '\n} from "./all";\n', (name) => `  ${name},`),
  functions: set(
    "a.ts",
    "",
    "\n\n",
    "\n",
    (name, value) => `/** Gives it. */\nfunction ${name}() {\n  return ${value};\n}`,
  ),
  "class members": set(
    "a.ts",
    "class A {\n",
    "\n\n",
    "\n}\n",
    (name, value) => `  ${name}() {\n    return ${value};\n  }`,
  ),
  "interface members": set("a.ts", "interface A {\n", "\n", "\n}\n", (name, value) => `  ${name}: ${value}; // Note.`),
  "a union": set("a.ts", "type A =\n", "\n", ";\n", (name) => `  | "${name}"`),
  "an object": set("a.tsx", "use({\n", ",\n", "\n});\n", (name, value) => `  ${name}: <b>${value}</b>`),
  tests: set(
    "a.test.js",
    'describe("a", () => {\n',
    "\n\n",
    "\n});\n",
    (name, value) => `  it("${name}", () => {\n    check(${value});\n  });`,
  ),
  "Python imports": set("a.py", "from all import (\n", "\n", "\n)\n", (name) => `    ${name},`),
  "Python functions": set(
    "a.py",
    "import os\n\n\n",
    "\n\n\n",
    "\n",
    (name, value) => `def ${name}():\n    return ${value}`,
  ),
  "Python methods": set(
    "a.py",
    "class A:\n",
    "\n\n",
    "\n",
    (name, value) => `    def ${name}(self):\n        return ${value}`,
  ),
  "Go imports": set("a.go", "package a\n\nimport (\n", "\n", "\n)\n", (name) => `\t"lib/${name}"`),
  "Go functions": set(
    "a.go",
    "package a\n\n",
    "\n\n",
    "\n",
    (name, value) => `func ${name}() int {\n\treturn ${value}\n}`,
  ),
  "Go fields": set("a.go", "package a\n\ntype A struct {\n", "\n", "\n}\n", (name, value) => `\t${name} [${value}]int`),
  "Rust uses": set("a.rs", "use all::{", ", ", "};\n", (name) => name),
  "Rust methods": set(
    "a.rs",
    "impl A {\n",
    "\n\n",
    "\n}\n",
    (name, value) => `    #[inline]\n    fn ${name}() -> u8 {\n        ${value}\n    }`,
  ),
  "Java imports": set("A.java", "package a;\n\n", "\n", "\n\nclass A {}\n", (name) => `import all.${name};`),
  "Java methods": set(
    "A.java",
    "class A {\n",
    "\n\n",
    "\n}\n",
    (name, value) => `  int ${name}() {\n    return ${value};\n  }`,
  ),
  JSON: set("a.json", '{\n\t"all": {\n', ",\n", "\n\t}\n}", (name, value) => `\t\t"${name}": [${value}]`),
  YAML: set("a.yml", "all:\n", "\n", "\nlast: 1\n", (name, value) => `  # About it.\n  ${name}: ${value} # Note.`),
  TOML: set("a.toml", "[all]\n", "\n", "\n\n[last]\n", (name, value) => `${name} = [\n  ${value},\n]`),
  "a changelog": set(
    "CHANGELOG.md",
    "# Changes\n\n## Unreleased\n\n",
    "\n",
    "\n\n## 1.0.0\n\n- First.\n",
    (name) => `- Add ${name},\n  at last.`,
  ),
  "a list of named things": set("a.md", "Locales:\n\n", "\n", "\n", (name, value) => `- \`${name}\`: ${value}`),
  "an ignore file": set(".gitignore", "", "\n", "\n", (name) => `/${name}`),
  "npm's lock file": set("package-lock.json", '{\n  "packages": {\n', ",\n", "\n  }\n}\n", npmEntry),
  "pnpm's lock file": set(
    "pnpm-lock.yaml",
    "lockfileVersion: '9.0'\n\npackages:\n\n",
    "\n\n",
    "\n",
    (name, value) => `  ${name}@1.0.0:\n    resolution: {integrity: ${value}}`,
  ),
  "Yarn's lock file": set(
    "yarn.lock",
    "# yarn lockfile v1\n\n\n",
    "\n\n",
    "\n",
    (name, value) => `${name}@*:\n  version "${value}.0.0"`,
  ),
};

/** For each old entry: who changes it and how, and how many entries each side adds above it. */
const plans = fc.array(
  fc.record({
    by: fc.constantFrom("target", "head", "neither"),
    removes: fc.boolean(),
    adds: fc.record({ target: fc.nat(2), head: fc.nat(2) }),
  }),
  { minLength: 2, maxLength: 5 },
);

/** The last step only adds, and two entries are never touched, so that no version is left without a layout. */
function entriesOf(plan, sides) {
  const changing = plan.flatMap(({ by, removes, adds }, index) => {
    const added = sides.flatMap((side) =>
      Array.from({ length: adds[side] }, (_, count) => [`n_${side}${index}${count}`, 3]),
    );
    const isChanged = sides.includes(by);
    const isGone = index === plan.length - 1 || (isChanged && removes);
    return [...added, ...(isGone ? [] : [[`n_old${index}`, isChanged ? 2 : 1]])];
  });
  const steady = [
    ["n_one", 1],
    ["n_two", 1],
  ];
  return plan.length % 2 === 0 ? [...steady, ...changing] : [...changing, ...steady];
}

const namesIn = (text) => [...new Set(text.match(/n_[a-z]+\d*/g))];

test.for(Object.entries(SETS))(
  "%s: both sides' changes and nothing else, in the file's own layout",
  async ([, { path, render }]) => {
    const property = fc.asyncProperty(plans, fc.constantFrom("\n", "\r\n"), async (plan, lineEnd) => {
      const textOf = (entries) => render(entries).replaceAll("\n", lineEnd);
      const [base, target, head] = [[], ["target"], ["head"]].map((sides) => textOf(entriesOf(plan, sides)));
      fc.pre(target !== base && head !== base);
      const wanted = new Map(entriesOf(plan, ["target", "head"]));

      for (const sides of [
        { base, target, head },
        { base, target: head, head: target },
      ]) {
        const outcome = await resolveFile({ path, sides });
        expect(outcome).not.toHaveProperty("declined");
        const names = namesIn(outcome.text);
        expect(names.toSorted()).toEqual([...wanted.keys()].sort());
        // It is the very text that the generator writes for these entries, so it also parses.
        expect(outcome.text).toBe(textOf(names.map((name) => [name, wanted.get(name)])));
        for (const own of [target, head].map(namesIn)) {
          expect(names.filter((name) => own.includes(name))).toEqual(own.filter((name) => wanted.has(name)));
        }
      }
    });
    await fc.assert(property, { seed: 15, numRuns: 30 });
  },
);

const withValues = Object.entries(SETS).filter(([, { render }]) => render([["a", 1]]) !== render([["a", 2]]));

test.for(withValues)("%s: a choice is declined", async ([, { path, render }]) => {
  const file = (value) => render([["n_one", 1], ...(value ? [["n_two", value]] : [])]);
  for (const [base, target, head] of [
    [1, 2, 3],
    [0, 2, 3],
    [1, 0, 2],
    [1, 2, 0],
  ]) {
    const outcome = await resolveFile({ path, sides: { base: file(base), target: file(target), head: file(head) } });
    expect(outcome).toHaveProperty("declined");
  }
});
