import { expect, test } from "vitest";
import { resolveFile } from "../../../src/analysis/resolvers/resolve-file.js";

/** `«base¦target¦head»` marks what differs between the three versions. */
function sidesOf(text) {
  const [base, target, head] = [0, 1, 2].map((side) => text.replace(/«(.*?)»/gs, (_, all) => all.split("¦")[side]));
  return { base, target, head };
}

function resolve(path, text) {
  return resolveFile({ path, sides: sidesOf(text) });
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
const ONE_NUMBER = "one number for two names";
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
  [
    "a dropped method that is now called",
    "a.js",
    "class A {\n  z() {}\n«  a() {}\n¦¦  a() {}\n  b() { this.a(); }\n»}\n",
    NEEDED,
  ],
  [
    "a dropped Python method that is now called",
    "a.py",
    "class A:\n  z = 1\n«  def a(s): pass\n¦¦  def a(s): pass\n  def b(s): s.a()\n»",
    NEEDED,
  ],
  ["a dropped import that is now exported", "a.js", 'import { z«, a¦¦, a» } from "m";\n«¦¦export { a };\n»', NEEDED],
  ["a dropped job that is now needed", "a.yml", "jobs:\n  z: 1\n«  a: 1\n¦¦  a: 1\n  b:\n    needs: a\n»", NEEDED],
  ["an alias that lost its anchor", "a.yml", "z: 1\n«a: &x 1\n¦¦a: &x 1\nb: *x\n»", NEEDED],
  ["a comment that would join a block of text", "a.yml", "z: 1\n«¦a: |\n  x\n¦   # Note.\nb: 1\n»", NEEDED],
  ["blank lines that a block of text keeps", "a.yml", "z: 1\n«¦a: |+\n  x\n\n¦b: 1\n»c: 1\n", NEEDED],
  [
    "one code for two errors",
    "a.go",
    "package a\nconst (\n\tA Code = 1\n«¦\tB Code = 2\n¦\tC Code = 2\n»)\n",
    ONE_NUMBER,
  ],
  ["one flag written in two ways", "a.ts", "enum A { A = 1«¦, B = 1 << 1¦, C = 0x2» }\n", ONE_NUMBER],
  [
    "one tag for two fields",
    "a.go",
    'package a\ntype A struct {\n«¦\tB int `json:"x"`\n¦\tC int `json:"x"`\n»}\n',
    TWO_BODIES,
  ],
  ["two default exports", "a.js", "«¦export default function a() {}\n¦export default function b() {}\n»", TWO_BODIES],
  ["an export against a re-export", "a.js", '«¦export const a = 1;\n¦export { a } from "m";\n»', TWO_BODIES],
  ["one key with and without brackets", "a.js", 'f({ z«¦, ["a"]: 1¦, a: 2» });\n', TWO_BODIES],
  ["one package in two spellings", "a.toml", '[dependencies]\nz = "1"\n«¦A_b = "1"\n¦a-b = "2"\n»', TWO_BODIES],
  [
    "overloads that erase to one",
    "A.java",
    "class A {\n«¦  void f(List<A> a) {}\n¦  void f(List<B> b) {}\n»}\n",
    TWO_BODIES,
  ],
  ["an import above a pragma", "a.ts", '«¦import a from "a";\n¦// @ts-nocheck\n»import z from "z";\n', ORDER],
  ["an import above a licence", "a.py", "«¦import a\n¦# Licence.\n\n»import z\n", ORDER],
  ["items that changed places", "a.json", '[{ "id": "«a¦b¦a»"«¦¦, "x": 1» }, { "id": "«b¦a¦b»"«¦¦, "x": 2» }]', ORDER],
  ["an edit to a replaced item in YAML", "a.yml", "rules:\n  - id: «a¦b¦a»\n«¦¦    x: 1\n»", ORDER],
  ["an edit to a replaced item in TOML", "a.toml", "[[rules]]\nid = «1¦2¦1»\n«¦¦x = 1\n»", ORDER],
  ["an edit to a replaced item in code", "a.ts", "f([{ id: «1¦2¦1»«¦¦, x: 1» }]);\n", ORDER],
  ["reads from one stream", "a.ts", "f({ z«¦, a: input.readInt()¦, b: input.readByte()» });\n", ORDER],
  ["reads from one stream in Python", "a.py", 'd = {"z": 1«¦, "a": f.read(4)¦, "b": f.read(2)»}\n', ORDER],
  ["keys to sort by", "a.js", "find().sort({ z: 1«¦, a: 1¦, b: -1» });\n", ORDER],
  ["a style's shorthand", "a.js", "f({ z«¦, marginTop: 4¦, margin: 0» });\n", ORDER],
  ["a file of routes", "routes.yaml", "z: 1\n«¦a:\n  path: /{id}\n¦b:\n  path: /new\n»", ORDER],
  ["an indented pattern that takes a file back", ".dockerignore", "a\n«¦  !b.log\n¦*.log\n»", ORDER],
  [
    "a very large file",
    "a.ts",
    `${"run();\n".repeat(150_000)}«¦const a = 1;\n¦const b = 1;\n»`,
    "a file that is too large",
  ],
])("declines %s", async ([, path, text, declined]) => {
  expect(await resolve(path, text)).toEqual({ declined });
});

test("keeps an entry out of a release whose heading git merged in", async () => {
  const entries = "\n- A\n«¦- B\n¦- C\n»";
  const sides = sidesOf(`## Unreleased\n«¦\n## 1.1\n¦»${entries}`);
  const narrowed = sidesOf(`## Unreleased\n\n## 1.1\n${entries}`);
  expect(await resolveFile({ path: "CHANGELOG.md", sides, narrowed })).toEqual({ declined: ORDER });
});

test("keeps a key out of a table whose header git merged in", async () => {
  const keys = "y = 1\n«¦t = 1\n¦h = 1\n»";
  const sides = sidesOf(`[a]\nx = 1\n«¦[b]\n¦»${keys}`);
  const narrowed = sidesOf(`[a]\nx = 1\n[b]\n${keys}`);
  const text = "[a]\nx = 1\nh = 1\n[b]\ny = 1\nt = 1\n";
  expect(await resolveFile({ path: "a.toml", sides, narrowed })).toMatchObject({ text });
});

test("keeps a member out of a class whose start git merged in", async () => {
  const members = "  y = 1\n«¦  t = 1\n¦  h = 1\n»";
  const sides = sidesOf(`class A:\n  x = 1\n«¦class B:\n¦»${members}`);
  const narrowed = sidesOf(`class A:\n  x = 1\nclass B:\n${members}`);
  expect(await resolveFile({ path: "a.py", sides, narrowed })).toEqual({ declined: "entries were moved" });
});

test("says where it settled what", async () => {
  const text = 'import { a«¦, b¦, c» } from "m";\n\ninterface A {\n  a: 1;\n«¦  b: 1;\n¦  c: 1;\n»}\n';
  expect((await resolve("a.ts", text)).resolved).toEqual([
    { path: "a.ts", line: 1, how: "kept both sides' imports" },
    { path: "a.ts", line: 5, how: "kept both sides' members" },
  ]);
});
