import fc from "fast-check";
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

test.for([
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

test("one file is a collision only if the trial merge conflicts there", () => {
  const [a, b] = ["a", "b"].map((id) => work(id, {}, [{ path: "notes.txt" }]));

  expect(isCollision(overlapsOf(a, b)[0])).toBe(false);
  expect(isCollision(overlapsOf(a, b, { conflicts: ["other.txt"] })[0])).toBe(false);
  expect(isCollision(overlapsOf(a, b, { conflicts: ["notes.txt"] })[0])).toBe(true);
  expect(overlapsOf(a, { ...b, target: "release" })).toBeUndefined();
});
