import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { touchedFiles } from "../../src/analysis/footprint/files.js";
import { tryTogether } from "../../src/analysis/footprint/trial.js";
import { needsTrial } from "../../src/model/overlap.js";
import { lines, numberedLines, WorkTree } from "../support/work-tree.js";

async function project(files) {
  const tree = await WorkTree.create();
  const git = { path: join(tree.path, ".git") };
  const start = await tree.commit(files);
  async function footprint(edits, from = start, base = from) {
    await tree.startBranch("task", from);
    return touchedFiles(git, { base, head: await tree.commit(edits), tip: base, ignore: [] });
  }
  return { git, start, footprint };
}

test("only heads with edits near each other, or with shared commits, need a trial merge", async () => {
  const path = 'say "hi".txt';
  const edit = (line) => ({ "first.txt": [`line ${line}.`, "Changed."], [path]: [`line ${line}.`, "Changed."] });
  const { start, footprint } = await project({ "first.txt": numberedLines(), [path]: numberedLines() });
  const own = await footprint(edit(10));
  const { head: shifted } = await footprint({ [path]: ["line 1.", `${numberedLines(10, "new")}line 1.`] });

  expect(needsTrial(own, await footprint(edit(20)))).toBe(false);
  expect(needsTrial(own, await footprint(edit(20), shifted))).toBe(false);
  expect(needsTrial(own, await footprint({ [path]: ["line 11.", "Ours."] }, shifted))).toBe(true);
  expect(needsTrial(own, await footprint({ [path]: null }))).toBe(true);
  expect(needsTrial(own, await footprint({ "other.txt": "Stacked.\n" }, own.head, start))).toBe(true);
  expect(needsTrial({ ...own, roots: undefined, regions: undefined }, await footprint(edit(20)))).toBe(true);
});

test("no pair that conflicts is passed over, even among repeated lines", async () => {
  const base = Array.from({ length: 24 }, (_, index) => (index % 4 < 2 ? `line ${index}` : "}"));
  const edit = fc.tuple(
    fc.nat(base.length),
    fc.nat(2),
    fc.array(fc.constantFrom("}", "new", "other"), { maxLength: 2 }),
  );
  const { git, start, footprint } = await project({ "a.txt": lines(...base) });
  const heads = [];
  for (const [at, count, added] of fc.sample(edit, { seed: 13, numRuns: 12 }))
    heads.push(await footprint({ "a.txt": lines(...base.toSpliced(at, count, ...added)) }));

  const pairs = heads.flatMap((one, index) => heads.slice(0, index).map((other) => [one, other]));
  const passedOver = pairs.filter(([one, other]) => !needsTrial(one, other));
  expect(passedOver.length).toBeGreaterThan(pairs.length / 3);
  for (const [one, other] of passedOver) expect((await tryTogether(git, start, one, other)).conflicts).toEqual([]);
});

test("a conflict that would be settled is not predicted", async () => {
  const { git, start, footprint } = await project({ ".gitignore": "dist\n" });
  const one = await footprint({ ".gitignore": "dist\nlogs\n" });
  const other = await footprint({ ".gitignore": "dist\ntmp\n" });

  expect((await tryTogether(git, start, one, other, "safe")).conflicts).toEqual([]);
  expect((await tryTogether(git, start, one, other, "off")).conflicts).toEqual([".gitignore"]);
});
