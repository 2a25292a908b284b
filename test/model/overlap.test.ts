import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { NOTHING_DECLARED } from "../../src/model/declarations/declaration.js";
import { covers, patternsMeet } from "../../src/model/declarations/patterns.js";
import { overlapsOf } from "../../src/model/overlap.js";
import { isCollision } from "../../src/model/work.js";
import { keysOf, lookupFor } from "../../src/model/work-keys.js";

const PATHS = ["a.ts", "src/a.ts", "src/b.ts", "src/db.ts", "src/x/a.ts", "src/x/c.md", "srcs/a.ts", "docs/c.md"];
const GLOBS = [
  "**",
  "src",
  "src/",
  "src/x/",
  "src/**",
  "src/*.ts",
  "**/*.md",
  "*/a.ts",
  "src/{a,b}.ts",
  "{src/x,docs}/*",
  "sr?/x/*",
  "*/x",
  "src/**.md",
  "{docs,src/{x,y}}",
];
const NAMES = ["connect", "Cart", "Cart.add", "Cart.total", "add", "db.connect"];

const pattern = fc.constantFrom(...PATHS, ...GLOBS);
const name = fc.constantFrom(...NAMES);
const reference = fc.oneof(
  name,
  pattern,
  fc.tuple(pattern, name).map((parts) => parts.join("#")),
);
const few = (entry) => fc.uniqueArray(entry, { maxLength: 2 });
const touch = fc.record({ path: fc.constantFrom(...PATHS), name: fc.constantFrom(...NAMES.slice(0, -1)) });

function work(id, declared = {}, touched = []) {
  const footprint = {
    head: id,
    base: "base",
    files: touched.map(({ path }) => path),
    symbols: touched.filter(({ name }) => name),
  };
  return {
    id,
    branch: id,
    pull: null,
    target: "main",
    conflicted: [],
    declaration: { ...NOTHING_DECLARED, ...declared },
    footprint,
  };
}

const anyWork = (id) =>
  fc
    .tuple(
      fc.record({ files: few(pattern), symbols: few(reference), dependencies: few(reference) }, { requiredKeys: [] }),
      few(touch),
    )
    .map(([declared, touched]) => work(id, declared, touched));

function isOffered(asking, filed) {
  const { keys, prefixes } = lookupFor(asking);
  return keysOf(filed).some((key) => keys.includes(key) || prefixes.some((prefix) => key.startsWith(prefix)));
}

test("the index offers all work that overlaps, and both sides are told the same", () => {
  fc.assert(
    fc.property(anyWork("a"), anyWork("b"), (a, b) => {
      const pair = overlapsOf(a, b);
      expect(overlapsOf(b, a)).toEqual(pair?.toReversed());
      if (pair) expect([isOffered(a, b), isOffered(b, a)]).toEqual([true, true]);
    }),
    { seed: 6, numRuns: 4000 },
  );
});

test("the index passes over work elsewhere, namesakes in two files, and two that only rely on one thing", () => {
  const inUsers = work("a", { files: ["src/users/**"], dependencies: ["connect"] }, [
    { path: "src/users/a.ts", name: "run" },
  ]);
  const inBilling = work("b", { files: ["src/billing/"], dependencies: ["connect"] }, [
    { path: "src/billing/b.ts", name: "run" },
  ]);

  expect([isOffered(inUsers, inBilling), isOffered(inBilling, inUsers)]).toEqual([false, false]);
});

test("two patterns that cover one path always meet", () => {
  const all = [...PATHS, ...GLOBS];
  const missed = all.flatMap((a) =>
    all
      .filter((b) => PATHS.some((path) => covers(a, path) && covers(b, path)) && !patternsMeet(a, b))
      .map((b) => [a, b]),
  );

  expect(missed).toEqual([]);
});

test("a glob covers the files that a glob library says it does, and meets each other that covers one of them", () => {
  const pathOf = (name) => fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const glob = pathOf(fc.constantFrom("**", "*", "a", "b", "a*", "*b", "?", "*a*b", "{a,ab}")).map(
    (start) => `${start}/*.ts`,
  );
  const file = pathOf(fc.constantFrom("a", "b", "ab", "aab", "ba")).map((start) => `${start}/c.ts`);
  fc.assert(
    fc.property(glob, glob, file, (a, b, path) => {
      expect(covers(a, path)).toBe(picomatch(a)(path));
      if (covers(a, path) && covers(b, path)) expect(patternsMeet(a, b)).toBe(true);
    }),
    { seed: 7, numRuns: 2000 },
  );
});

test.for([
  ["packages/*/src", "packages/a/src/b.ts", true],
  ["src/**.ts", "src/a/b.ts", true],
  ["*.{ts, tsx}", "a.tsx", true],
  ["{{name}}/*.py", "{{name}}/a.py", true],
  ["src/*", "src/a/b.ts", false],
  // A backtracking matcher never returns from this one.
  [`${"*a".repeat(100)}*b*`, `b${"a".repeat(250)}`, false],
])("glob %#", ([glob, path, isCovered]) => {
  expect(covers(glob, path)).toBe(isCovered);
});

test.for([
  ["src/{a,b}/**", "src/{c,d}/**"],
  ["src/*.ts", "src/*.md"],
  ["src/**", "srcs/**"],
  ["src/a.ts", "**/*.md"],
  ["app/[id]/page.tsx", "app/i/page.tsx"],
])("%s and %s do not meet", ([a, b]) => {
  expect(patternsMeet(a, b)).toBe(false);
});

test.for([
  ["a glob and a file", { files: ["src/**"] }, { files: ["src/a.ts"] }, { files: ["src/a.ts"], symbols: [] }],
  ["a type and its member", { symbols: ["Cart"] }, { symbols: ["Cart.add"] }, { symbols: ["Cart.add"] }],
  [
    "a change and a dependency",
    { symbols: ["connect"] },
    { dependencies: ["src/db.ts#connect"] },
    { theyRelyOn: ["src/db.ts#connect"], reserved: [] },
  ],
  ["two members", { symbols: ["Cart.total"] }, { symbols: ["Cart.add"] }, undefined],
  ["one lock file", { files: ["package-lock.json"] }, { files: ["package-lock.json"] }, undefined],
])("declared: %s", ([, ours, theirs, expected]) => {
  expect(overlapsOf(work("a", ours), work("b", theirs))?.[0]).toEqual(expected && expect.objectContaining(expected));
});

test("in a file whose definitions cannot be read, any change is to the name that another relies on", () => {
  const changer = work("a", {}, [{ path: "db.cpp" }, { path: "db.ts" }]);
  changer.footprint.unread = ["db.cpp"];
  const dependent = work("b", { dependencies: ["db.cpp#connect", "db.ts#connect"] });

  expect(overlapsOf(changer, dependent)[0].reserved).toEqual(["db.cpp#connect"]);
  expect(overlapsOf(changer, { ...dependent, isStranger: true })[0]).toMatchObject({
    reserved: [],
    theyRelyOn: ["db.cpp#connect"],
  });
});

test("older work has the right of way, unless it waits for others or is a stranger's", () => {
  const older = (declared) => ({ ...work("a", { symbols: ["connect"], ...declared }), since: 1 });
  const younger = { ...work("b", { symbols: ["connect"] }), since: 2, pull: 2 };
  const rights = (other) => overlapsOf(younger, other).map(({ hasRightOfWay }) => hasRightOfWay);

  expect(rights(older())).toEqual([true, false]);
  expect(rights(older({ after: [2] }))).toEqual([false, false]);
  expect(rights({ ...older(), isStranger: true })).toEqual([false, false]);
});

test("one file is a collision only if the trial merge conflicts there", () => {
  const [a, b] = ["a", "b"].map((id) => work(id, {}, [{ path: "notes.txt" }]));

  expect(isCollision(overlapsOf(a, b)[0])).toBe(false);
  expect(isCollision(overlapsOf(a, b, { conflicts: ["other.txt"] })[0])).toBe(false);
  expect(isCollision(overlapsOf(a, b, { conflicts: ["notes.txt"] })[0])).toBe(true);
  expect(overlapsOf(a, { ...b, target: "release" })).toBeUndefined();
});
