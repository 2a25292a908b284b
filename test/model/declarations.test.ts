import fc from "fast-check";
import { expect, test } from "vitest";
import { NOTHING_DECLARED } from "../../src/model/declarations/declaration.js";
import { declarationIn, declarationInFile } from "../../src/model/declarations/description.js";
import { NO_DECLARATIONS, withDescription } from "../../src/model/declarations/on-card.js";
import { declarationFrom, entriesIn } from "../../src/model/declarations/values.js";
import { guardBlock } from "../support/declarations.js";

const WHOLE = [
  "agent: billing-agent",
  "intent: Return a Result from createUser",
  "files: [src/users/**, src/api/signup.ts]",
  "symbols: [UserService.createUser]",
  "dependencies: [src/db.ts#connect]",
  "after: [12]",
  "reverts: [9]",
];
const MEANT = {
  agent: "billing-agent",
  intent: "Return a Result from createUser",
  files: ["src/users/**", "src/api/signup.ts"],
  symbols: ["UserService.createUser"],
  dependencies: ["src/db.ts#connect"],
  after: [12],
  reverts: [9],
};

test("however a description is saved, it gives the same declaration", () => {
  const habits = fc.record({
    lines: fc.shuffledSubarray(WHOLE, { minLength: WHOLE.length }),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r", "\n\n", "  \n"),
    start: fc.constantFrom("", "\ufeff", "## What\n\nSome prose.\n\n"),
    indent: fc.constantFrom("", "  ", "\t"),
    colon: fc.constantFrom(": ", ":", " : ", ":\u00a0"),
    fence: fc.constantFrom("```", "~~~", "````"),
    isUpper: fc.boolean(),
  });
  fc.assert(
    fc.property(habits, ({ lines, lineEnd, start, indent, colon, fence, isUpper }) => {
      const cased = (word) => (isUpper ? word.toUpperCase() : word);
      const typed = lines.map((line) => line.replace(/^(\w+): /, (_, key) => `${indent}${cased(key)}${colon}`));
      const description = start + [fence + cased("guard"), ...typed, fence].join(lineEnd);
      expect(declarationIn(description)).toEqual({ declaration: MEANT });
    }),
    { seed: 4, numRuns: 300 },
  );
});

test.for([
  ["files: src/a.ts", { files: ["src/a.ts"] }],
  ["files: src/a.ts, src/b.ts", { files: ["src/a.ts", "src/b.ts"] }],
  ["files: [`./src/a.ts`, src\\b.ts, /src/c/]", { files: ["src/a.ts", "src/b.ts", "src/c/"] }],
  ["files:\n  - **/*.{ts,tsx}\n  - app/[id]/page.tsx", { files: ["**/*.{ts,tsx}", "app/[id]/page.tsx"] }],
  ["files:\n- src/a.ts # the core\n- src/a.ts", { files: ["src/a.ts"] }],
  ["files: [\n  src/a.ts,\n  src/b.ts\n]", { files: ["src/a.ts", "src/b.ts"] }],
  ["files: [app/[id]/page.tsx]", { files: ["app/[id]/page.tsx"] }],
  ["files: [[...slug]]/page.tsx", { files: ["[[...slug]]/page.tsx"] }],
  ["files: src/a.ts; docs/Getting started/a.md\u200b", { files: ["src/a.ts", "docs/Getting started/a.md"] }],
  ["files:\n* src/a.ts\n\u2022 *.md", { files: ["src/a.ts", "*.md"] }],
  ["files: none", {}],
  ["symbols: [Cart::total, Cart#add, `save(a, b)`]", { symbols: ["Cart.total", "Cart.add", "save"] }],
  [
    "dependencies: ./src/db.ts:connect, src\\db.ts#Pool::open",
    { dependencies: ["src/db.ts#connect", "src/db.ts#Pool.open"] },
  ],
  ['after: ["#12", 13]', { after: [12, 13] }],
  ["after: [agent/login, refs/heads/signup]", { after: ["agent/login", "signup"] }],
  ['after: "#12, #13"', { after: [12, 13] }],
  ["reverts: [9, 1234e56]", { reverts: [9, "1234e56"] }],
  ["intent: Fix: `a` crashes", { intent: "Fix: `a` crashes" }],
  ["intent: |\n  First #1\n  second: line", { intent: "First #1\nsecond: line" }],
  ["# only a comment", {}],
  ["agent: bob # that is me\nintent: Mend it  # briefly", { agent: "bob", intent: "Mend it" }],
  ['intent: Fix "issue #12" and `a #b`', { intent: 'Fix "issue #12" and `a #b`' }],
  ["intent: 'It''s #1'", { intent: "It's #1" }],
  ['intent:\n  "Fix #1"', { intent: "Fix #1" }],
  ["after: [12] # until #12 is in", { after: [12] }],
  ["symbols: [Repo<T>::save, Map<K, V>.get, Box<T>]", { symbols: ["Repo.save", "Map.get", "Box"] }],
  ["files: src/./a.ts", { files: ["src/a.ts"] }],
])("reads %j", ([typed, meant]) => {
  expect(declarationIn(guardBlock(typed))).toEqual({ declaration: { ...NOTHING_DECLARED, ...meant } });
});

test.for([
  ["Depends-On: #12", [12]],
  ["- **depends-on:** #12, #14 and #12.", [12, 14]],
  ["Depends-On: 12\r\nDepends on: #3", [12, 3]],
  [`Depends-On: #1\n${guardBlock("after: 2")}`, [2, 1]],
  ["Depends-On: #12, 13", [12, 13]],
  ["Depends on #12\n1. DependsOn: #13\n- [ ] `Depends-On: #14`", [12, 13, 14]],
  ["Depends on: #3 and other/repo#4", [3]],
  ["### Depends on\n\n- #12 (the schema)\n- [x] #13\n\nFixes\n#14", [12, 13]],
  ["Depends-On:\n- [ ] Tests pass\n#14", []],
  ["Depends on how #12 turns out", []],
  ["- ```guard\n  after: 2\n  ```\nDepends-On: #3", [2, 3]],
  ["```guard after: 2\n```", [2]],
  ["```guard yaml\nafter: 2\n```", [2]],
  ["Depends-On: none", []],
  ["Depends on: the weather", []],
  ["<!-- Depends-On: #12 -->", []],
  ["```\nDepends-On: #12\n```", []],
  [`\`\`\`\`text\n${guardBlock("after: 12")}\n\`\`\`\``, []],
])("%j comes after %j", ([description, after]) => {
  expect(declarationIn(description)).toEqual({ declaration: { ...NOTHING_DECLARED, after } });
});

test.for([
  [guardBlock("agent: a", "after: #12"), 3, "write after: [12]"],
  [guardBlock("after:", "  #12, #13"), 3, "write after: [12]"],
  [guardBlock("intent: Count the # of users"), 2, "put the value in quotes"],
  [guardBlock("after: # 12"), 2, "write after: [12]"],
  [guardBlock("intent: Mend", '  the "old #12" fault'), 3, "put the value in quotes"],
  [guardBlock("files: a.ts", "depends-on: 12"), 3, "unknown key"],
  [guardBlock('dependencies: "#12"'), 2, "goes under after"],
  [guardBlock("symbols: a\tb"), 2, "control character"],
  [guardBlock(`files: ${"{a,b}".repeat(70)}`), 2, "limit of 1000 entries"],
  [guardBlock("]".repeat(60_000)), 2, "limit of 10000 YAML tokens"],
  ["Text\\n```guard\\nafter: 12\\n```", 1, "real line breaks"],
  ["Depends-On:\n- other/repo#12", 2, "of this repository"],
  [guardBlock("after: [11, #12]"), 2, "write after: [12]"],
  [guardBlock("intent: Fix #12 for good"), 2, "put the value in quotes"],
  [`Prose.\n\n${guardBlock("file: a.ts")}`, 4, "unknown key; use one of agent"],
  [guardBlock("files: a.ts", "Files: b.ts"), 3, "more than once"],
  [guardBlock("files: [a.ts"), 2, "close each ["],
  [guardBlock("files: ../secrets"), 2, "from the repository's root"],
  [guardBlock("after: soon"), 2, "such as 12"],
  [guardBlock("just some words"), 2, "key: value"],
  [guardBlock(`intent: ${"x".repeat(2001)}`), 2, "limit of 2000 characters"],
  [guardBlock(`files: [${Array.from({ length: 201 }, (_, n) => `f${n}`)}]`), 2, "limit of 200 entries"],
  [`${guardBlock("agent: a")}\n${guardBlock("agent: b")}`, 4, "a second guard block"],
  ["\nDepends-On: other/repo#12", 2, "of this repository"],
])("refusal %#: names the line and the fix", ([description, line, advice]) => {
  expect(declarationIn(description)).toMatchObject({ problems: [{ line, message: expect.stringContaining(advice) }] });
});

test.for([WHOLE, ["```yaml", ...WHOLE, "```", ""], ["Prose.", guardBlock(...WHOLE)]])("reads file %#", (lines) => {
  expect(declarationInFile(lines.join("\n"))).toEqual({ declaration: MEANT });
});

test("five full lists are within every limit", () => {
  const numbers = Array.from({ length: 200 }, (_, n) => n + 1);
  const list = (key, entryOf) => [`${key}:`, ...numbers.map((n) => `  - ${entryOf(n)}`)];
  const paths = ["files", "symbols", "dependencies"].flatMap((key) => list(key, (n) => `src/${n}/*.{js,jsx,ts,tsx}`));

  const { declaration } = declarationIn(guardBlock(...paths, ...list("after", String), ...list("reverts", String)));

  expect(Object.values(declaration).flatMap((value) => value ?? [])).toHaveLength(1000);
});

test("a description that can no longer be read leaves the earlier declaration in force", () => {
  const earlier = withDescription(NO_DECLARATIONS, guardBlock(...WHOLE));

  const broken = withDescription(earlier, guardBlock("after: #13"));

  expect(broken).toMatchObject({ described: MEANT, problems: [{ line: 2 }] });
  expect(withDescription(broken, "")).toEqual(NO_DECLARATIONS);
});

test("what was stored reads back as itself, and no text crashes the reader", () => {
  const pieces = ["files", "after", "symbols", "intent", ":", " ", "\n", "[", "]", "{", "}", ",", "#", "'", '"', "`"];
  const more = ["- ", "*a", "&a", "!x", "|", "? ", "a.ts", "src/", "\\", "12", "::", "files: ", "\nsymbols: "];
  const text = fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (typed) => {
      const reading = declarationIn(guardBlock(typed));
      if ("problems" in reading) expect(reading.problems[0].line).toBeGreaterThan(1);
      else expect(declarationFrom(entriesIn(reading.declaration))).toHaveProperty("declaration");
    }),
    { seed: 5, numRuns: 3000 },
  );
  expect(declarationFrom(entriesIn(MEANT))).toEqual({ declaration: MEANT });
});

test.for([
  ["files: src/a.ts src/b.ts", "put a comma"],
  [Buffer.from("files: caf\u00e9.ts", "latin1").toString(), "save it as UTF-8"],
])("does not take %j for one path", ([typed, advice]) => {
  expect(declarationInFile(typed)).toMatchObject({ problems: [{ line: 1, message: expect.stringContaining(advice) }] });
});
