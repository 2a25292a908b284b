import { describe, expect, test } from "vitest";
import { branched, verdictIn } from "../support/diverge.js";
import { outlineOf } from "../support/findings.js";
import { lines, numberedLines } from "../support/work-tree.js";

const types = {
  base: {
    "tsconfig.json": '{ "compilerOptions": { "strict": true } }\n',
    "tax.ts": "export const total = (net: number): number => net * 1.2;\n",
    "notes.txt": numberedLines(),
  },
  target: { "tax.ts": ["net: number", "net: number, rate: number"] },
  head: { "cart.ts": lines('import { total } from "./tax";', "export const due = total(10);") },
  finding: "block type-conflict cart.ts:2 #41",
  mend: { "cart.ts": ["10", "10, 1.2"] },
};

const django = (...parents) =>
  lines(
    "class Migration(migrations.Migration):",
    `    dependencies = [${parents.map((name) => `("shop", "${name}")`)}]`,
  );

const faults = {
  types,
  references: {
    base: { "tax.py": lines("def total(net):", "    return net") },
    target: { "tax.py": ["total", "gross"] },
    head: { "cart.py": lines("from tax import total") },
    finding: "block broken-reference cart.py:1 #41",
    mend: { "cart.py": ["total", "gross"] },
  },
  keys: {
    base: { "en.yml": lines("a: 1", "b: 2", "c: 3") },
    target: { "en.yml": ["a: 1", "print: Print\na: 1"] },
    head: { "en.yml": ["c: 3", "c: 3\nprint: Print it"] },
    finding: "block duplicate-key en.yml:5 #41",
    mend: { "en.yml": ["print: Print it", "print_it: Print it"] },
  },
  "numbered migrations": {
    base: { "migrations/1_start.sql": "-- start\n" },
    target: { "migrations/2_carts.sql": "-- carts\n" },
    head: { "migrations/2_tags.sql": "-- tags\n" },
    finding: "block migration-collision migrations/2_tags.sql:1 #41",
    mend: { "migrations/2_tags.sql": null, "migrations/3_tags.sql": "-- tags\n" },
  },
  "linked migrations": {
    base: { "shop/migrations/0001_start.py": django() },
    target: { "shop/migrations/0002_carts.py": django("0001_start") },
    head: { "shop/migrations/0002_tags.py": django("0001_start") },
    finding: "block migration-collision shop/migrations/0002_tags.py:2 #41",
    mend: { "shop/migrations/0003_merge.py": django("0002_carts", "0002_tags") },
  },
  "letter case": {
    base: { "README.md": "Shop\n" },
    target: { "Setup.md": "A server\n" },
    head: { "setup.md": "A laptop\n" },
    finding: "block case-collision setup.md #41",
    mend: { "setup.md": null, "laptop.md": "A laptop\n" },
  },
};

async function updated(fault, command, { judgeBefore = false } = {}) {
  const { tree } = await branched(fault);
  const before = judgeBefore && (await verdictIn(tree));
  await tree.switchTo("task");
  await tree.shell(command);
  return { tree, before };
}

describe.each(["git merge main", "git rebase main"])("after %s", (command) => {
  test.each(Object.entries(faults))("a fault of %s stays the same finding until it is mended", async (_, fault) => {
    const { tree, before } = await updated(fault, command, { judgeBefore: true });
    const after = await verdictIn(tree);
    expect(outlineOf(after)).toEqual([fault.finding]);
    expect(after.findings[0].id).toBe(before.findings[0].id);
    expect(after.findings[0].next).not.toContain("git merge");

    await tree.commit(fault.mend);
    expect(outlineOf(await verdictIn(tree))).toEqual([]);
  });

  test("a fault beside a text conflict outlasts its resolution", async () => {
    const hidden = {
      base: types.base,
      target: { ...types.target, "notes.txt": ["line 5.", "theirs"] },
      head: { ...types.head, "notes.txt": ["line 5.", "ours"] },
    };
    const resolve = "printf 'theirs\\nours\\n' > notes.txt && git add notes.txt";
    const { tree, before } = await updated(
      hidden,
      `${command}; ${resolve} && ${command.replace("main", "--continue")}`,
      { judgeBefore: true },
    );
    expect(before.findings.map(({ rule }) => rule)).toEqual(["text-conflict", "type-conflict"]);
    expect(outlineOf(await verdictIn(tree))).toContain(types.finding);
  });
});

const conflictsIn = async (tree, request?) =>
  outlineOf(await verdictIn(tree, request)).filter((line) => line.includes("type-conflict"));

test.each([
  ["an edit that does not mend it", "git merge main && sed -i.bak s/10/20/ cart.ts && git commit -am Edit"],
  ["a rebase that drops the merge", "git merge main && git rebase --force-rebase main"],
  ["a squash of the merge", "git merge main && git reset --soft main && git commit -m Squash"],
  ["a reset and a cherry-pick", "git reset --hard main && git cherry-pick task@{1}"],
])("the fault outlives %s", async (_, command) => {
  const { tree } = await updated(types, command);
  expect(await conflictsIn(tree)).toEqual([types.finding]);
  expect(await conflictsIn(tree, { head: "HEAD" })).toEqual([types.finding]);
});

test("the fault outlives any number of further merges, and what was passed over is listed", async () => {
  const again = "git switch main && git commit --allow-empty -m Move && git switch task && git merge main";
  const { tree } = await updated(faults.keys, `for round in $(seq 18); do ${again}; done`);
  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict)).toEqual([faults.keys.finding]);
  expect(verdict.unchecked).toEqual([{ path: ".", reason: expect.stringContaining("2 such updates") }]);
});

test("the target can mend it too", async () => {
  const { tree } = await updated(types, "git merge main && git switch main");
  await tree.commit({ "tax.ts": ["rate: number", "rate = 1.2"] });
  expect(await conflictsIn(tree)).toEqual([]);
});

test("a mistake that the branch makes after mending is not blamed on the target", async () => {
  const { tree } = await updated(types, "git merge main");
  await tree.commit({ "cart.ts": ["10);", '10, 1.2);\nexport const count: number = "one";'] });
  expect(await conflictsIn(tree)).toEqual([]);
});

test("a migration that only gets another title still collides", async () => {
  const { tree } = await updated(faults["numbered migrations"], "git merge main");
  await tree.commit({ "migrations/2_tags.sql": null, "migrations/2_labels.sql": "-- labels\n" });
  expect(outlineOf(await verdictIn(tree))).toEqual(["block migration-collision migrations/2_labels.sql:1 #41"]);
});
