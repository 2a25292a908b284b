import { expect, test } from "vitest";
import { resolveFile } from "../../../src/analysis/resolvers/resolve-file.js";

/** `«base¦target¦head»` marks what differs between the three versions. */
function resolve(path, text) {
  const [base, target, head] = [0, 1, 2].map((side) => text.replace(/«(.*?)»/gs, (_, all) => all.split("¦")[side]));
  return resolveFile({ path, sides: { base, target, head } });
}

test.for([
  [
    "two new imports from one module",
    "a.ts",
    '«¦import { a } from "m";\n¦import { b } from "m";\n»run();\n',
    'import { a, b } from "m";\nrun();\n',
  ],
  [
    "an import that only the other side still needs",
    "a.ts",
    '«import { a } from "m";\n¦¦import { a, b } from "m";\n»run();\n',
    'import { b } from "m";\nrun();\n',
  ],
  [
    "imports that one side sorted",
    "a.ts",
    'import { «b, a¦a, b¦b, c, a» } from "m";\n',
    'import { a, b, c } from "m";\n',
  ],
  [
    "a list that one side spread out",
    "a.ts",
    'import {« a ¦ a, b ¦\n  a,\n  c,\n»} from "m";\n',
    'import {\n  a,\n  b,\n  c,\n} from "m";\n',
  ],
  [
    "an import against a declaration",
    "a.ts",
    'import a from "a";\n«¦const b = 1;\n¦import c from "c";\n»',
    'import a from "a";\nimport c from "c";\nconst b = 1;\n',
  ],
  ["a type that becomes a union", "a.ts", 'type A = "a"«¦ | "b"¦ | "c"»;\n', 'type A = "a" | "b" | "c";\n'],
  [
    "an enum with values",
    "a.ts",
    'enum A { A = "a"«¦, B = "b"¦, C = "c"» }\n',
    'enum A { A = "a", B = "b", C = "c" }\n',
  ],
  ["the same addition on both sides", "a.ts", "f({ a«¦, b, c¦, b, d» });\n", "f({ a, b, c, d });\n"],
  ["an empty object", "a.json", '{«¦\n  "b": 1\n¦\n  "a": 1\n»}\n', '{\n  "a": 1,\n  "b": 1\n}\n'],
  ["a byte order mark", "a.json", '\uFEFF{ «¦"a": 1, ¦"b": 1, »"c": 1 }', '\uFEFF{ "a": 1, "b": 1, "c": 1 }'],
  [
    "a byte order mark before code",
    "a.ts",
    '\uFEFF«¦import a from "a";\n¦import b from "b";\n»run();\n',
    '\uFEFFimport a from "a";\nimport b from "b";\nrun();\n',
  ],
  [
    "an empty barrel",
    "a.ts",
    '«¦export * from "./a";\n¦export * from "./b";\n»',
    'export * from "./a";\nexport * from "./b";\n',
  ],
  [
    "the first dependencies",
    "package.json",
    '{ "name": "a"«¦, "dependencies": { "b": "1" }¦, "dependencies": { "a": "1" }» }',
    '{ "name": "a", "dependencies": { "a": "1", "b": "1" } }',
  ],
  [
    "one new heading in a changelog",
    "CHANGELOG.md",
    "## Unreleased\n«¦\n### Added\n\n- B\n¦\n### Added\n\n- A\n»\n## 1.0\n",
    "## Unreleased\n\n### Added\n\n- B\n- A\n\n## 1.0\n",
  ],
  ["a key against a table", "a.toml", "a = 1\n«¦[b]\nx = 1\n¦c = 1\n»", "a = 1\nc = 1\n[b]\nx = 1\n"],
  ["Python's exports", "a.py", '__all__ = ["a"«¦, "b"¦, "c"»]\n', '__all__ = ["a", "b", "c"]\n'],
  ["names after Python's import", "a.py", "from m import a«¦, b¦, c»\n", "from m import a, b, c\n"],
  [
    "a comment with its line",
    "a.py",
    "class A:\n  a = 1\n«¦  b = 1  # noqa\n¦  c = 1\n»",
    "class A:\n  a = 1\n  b = 1  # noqa\n  c = 1\n",
  ],
  ["Rust's modules", "a.rs", "mod a;\n«¦pub mod b;\n¦pub mod c;\n»", "mod a;\npub mod b;\npub mod c;\n"],
  [
    "text beyond ASCII",
    "a.go",
    "package a\n\n// 🚌 é\nconst (\n\tA = 1\n«¦\tB = 2\n¦\tC = 3\n»)\n",
    "package a\n\n// 🚌 é\nconst (\n\tA = 1\n\tB = 2\n\tC = 3\n)\n",
  ],
])("keeps %s", async ([, path, text, merged]) => {
  expect(await resolve(path, text)).toMatchObject({ text: merged });
});

const ORDER = "order has meaning";
const ONE_ENTRY = "both sides changed one entry";
const TWO_BODIES = "one name with two bodies";
const NEEDED = "one side needs what the other changed";
const npm = (packages) => `{ "packages": { ${packages} } }`;

test.for([
  ["statements", "a.ts", "start();\n«¦app.use(a);\n¦app.use(b);\n»", ORDER],
  ["statements in a function", "a.ts", "function f() {\n«¦  const a = 1;\n¦  const b = 1;\n»}\n", ONE_ENTRY],
  ["declarations that count", "a.ts", "«¦const a = next();\n¦const b = next();\n»", ORDER],
  ["declarations that add routes", "a.ts", '«¦const a = app.get("/:id");\n¦const b = app.get("/new");\n»', ORDER],
  ["routes as methods", "a.ts", 'class A {\n«¦  @Get(":id") a() {}\n¦  @Get("new") b() {}\n»}\n', ORDER],
  ["an import for its effect", "a.ts", '«¦import "./polyfill";\n¦import { a } from "a";\n»', ORDER],
  ["a spread", "a.ts", "f({ a«¦, ...rest¦, b» });\n", ORDER],
  ["a computed key", "a.ts", "f({ a«¦, [key]: 1¦, b» });\n", ORDER],
  ["plugins", "a.js", "export default { plugins: { «¦a: {}¦b: {}» } };\n", ORDER],
  ["a hook against a test", "a.js", 'describe("a", () => {\n«¦  beforeEach(reset);\n¦  it("b", run);\n»});\n', ORDER],
  ["an array", "a.ts", "const a = [1«¦, 2¦, 3»];\n", ONE_ENTRY],
  ["two items of an array", "a.json", '{ "a": [{ "b": «1¦2¦1» }, { "b": «1¦1¦2» }] }', ONE_ENTRY],
  ["a counted enum", "a.ts", "enum A { A«¦, B¦, C» }\n", ONE_ENTRY],
  ["one number for two members", "a.ts", "enum A { A = 1«¦, B = 2¦, C = 2» }\n", TWO_BODIES],
  ["one name from two modules", "a.ts", '«¦import { a } from "b";\n¦import { a } from "c";\n»', TWO_BODIES],
  ["one name for a function and a constant", "a.ts", "«¦const a = 1;\n¦function a() {}\n»", TWO_BODIES],
  ["two renames", "a.ts", "function «a¦b¦c»() {}\n", "both sides replaced one entry"],
  ["a rename against a deletion", "a.ts", "f({ z«, a¦¦, b» });\n", "both sides replaced one entry"],
  ["a signature against a member", "a.ts", "interface A«¦<T>¦» { a: 1«¦¦; b: 2» }\n", ONE_ENTRY],
  ["a dropped import that is now used", "a.ts", 'import { z«, a¦¦, a» } from "m";\n«¦¦const b = a;\n»', NEEDED],
  [
    "a name from a module that has moved",
    "a.ts",
    'import { a«¦¦, b» } from "«m¦n¦m»";\n',
    "an edit against a deletion",
  ],
  [
    "two entries under one old comment",
    "a.ts",
    "const z = 1;\n// Old.\n«¦const b = 1;\n¦const c = 1;\n»const a = 1;\n",
    "both sides changed one comment",
  ],
  ["a comment that would change its owner", "a.ts", "type A =\n  | 1\n«¦  | 2 // Two.\n¦  | 3\n»", ONE_ENTRY],
  ["broken code", "a.ts", "«¦const a = ;\n¦const b = 1;\n»", "a file that does not parse"],
  ["a data class's fields", "a.py", "@dataclass\nclass A:\n    a: int\n«¦    b: int\n¦    c: int\n»", ORDER],
  ["Python's routes", "a.py", '«¦@app.get("/{id}")\ndef a(): pass\n¦@app.get("/new")\ndef b(): pass\n»', ORDER],
  [
    "two indentations",
    "a.py",
    "class A:\n«  a = 1\n¦  a = 1\n  b = 1\n¦    a = 1\n    c = 1\n»",
    "the layouts do not fit together",
  ],
  ["Go's iota", "a.go", "package a\nconst (\n\tA = iota\n«¦\tB\n¦\tC\n»)\n", ONE_ENTRY],
  ["Rust's variants", "a.rs", "enum A { A«¦, B¦, C» }\n", ONE_ENTRY],
  ["a struct with a layout", "a.rs", "#[repr(C)]\nstruct A { a: u8«¦, b: u8¦, c: u8» }\n", ONE_ENTRY],
  ["Java's enum constants", "A.java", "enum A { A«¦, B¦, C» }\n", ONE_ENTRY],
  ["steps in YAML", "a.yml", "steps:\n  - a\n«¦  - b\n¦  - c\n»", ONE_ENTRY],
  ["TOML's array of tables", "a.toml", "[[a]]\nn = 1\n«¦[[a]]\nn = 2\n¦[[a]]\nn = 3\n»", TWO_BODIES],
  ["export conditions", "package.json", '{ "exports": { «¦"node": "a", ¦"import": "b", »"default": "c" } }', ORDER],
  [
    "one package in two sections",
    "package.json",
    '{ "name": "a"«¦, "dependencies": { "b": "1" }¦, "devDependencies": { "b": "2" }» }',
    NEEDED,
  ],
  ["an entry against a release", "CHANGELOG.md", "## Unreleased\n«¦\n## 1.1\n¦»\n- A\n«¦¦- B\n»", ORDER],
  ["bullets that may be steps", "a.md", "- Start\n«¦- Stir\n¦- Bake\n»", ORDER],
  ["a pattern that takes a file back", ".gitignore", "a\n«¦!b.log\n¦*.log\n»", ORDER],
  ["a generated file", "a.ts", "// @generated\n«¦const a = 1;\n¦const b = 1;\n»", "a generated file"],
  ["a migration journal", "db/meta/_journal.json", '{ «¦"a": 1¦"b": 1» }', "a migration"],
  [
    "a range that the other side's upgrade leaves",
    "package-lock.json",
    npm(
      '"node_modules/a": { "version": "«1.2.0¦1.1.0¦1.2.0»" }«¦¦, "node_modules/b": { "dependencies": { "a": ">=1.2" } }»',
    ),
    NEEDED,
  ],
  [
    "a package that became one for development",
    "package-lock.json",
    npm(
      '"node_modules/a": { "version": "1.0.0"«¦, "dev": true¦» }«¦¦, "node_modules/b": { "dependencies": { "a": "1" } }»',
    ),
    NEEDED,
  ],
  [
    "a package that the other side dropped",
    "yarn.lock",
    'z@1:\n  version "1"\n«\na@1:\n  version "1"\n¦¦\na@1:\n  version "1"\n\nb@1:\n  version "1"\n  dependencies:\n    a "1"\n»',
    NEEDED,
  ],
])("declines %s", async ([, path, text, declined]) => {
  expect(await resolve(path, text)).toEqual({ declined });
});

test("says where it settled what", async () => {
  const text = 'import { a«¦, b¦, c» } from "m";\n\ninterface A {\n  a: 1;\n«¦  b: 1;\n¦  c: 1;\n»}\n';
  expect((await resolve("a.ts", text)).resolved).toEqual([
    { path: "a.ts", line: 1, how: "kept both sides' imports" },
    { path: "a.ts", line: 5, how: "kept both sides' members" },
  ]);
});
