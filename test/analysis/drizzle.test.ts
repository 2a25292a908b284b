import { expect, test } from "vitest";
import { branched, verdictIn } from "../support/diverge.js";
import { commandsIn, outlineOf } from "../support/findings.js";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const journal = (...entries) => ({
  "db/out/meta/_journal.json": json({
    entries: entries.map(([tag, when]) => ({ idx: Number.parseInt(tag, 10), when, tag })),
  }),
});
const sql = (tag) => ({ [`db/out/${tag}.sql`]: `-- ${tag}\n` });
const snapshot = (number, id, prevId) => ({ [`db/out/meta/${number}_snapshot.json`]: json({ id, prevId }) });

const [start, carts] = [
  ["0000_start", 100],
  ["0001_carts", 300],
];
const sides = {
  base: { ...journal(start), ...sql("0000_start"), ...snapshot("0000", "start", "none") },
  target: { ...journal(start, carts), ...sql("0001_carts"), ...snapshot("0001", "carts", "start") },
  head: { ...journal(start, ["0001_tags", 200]), ...sql("0001_tags"), ...snapshot("0001", "tags", "start") },
};
const regenerated = {
  ...journal(start, carts, ["0002_tags", 400]),
  ...sql("0002_tags"),
  ...snapshot("0002", "tags", "carts"),
};

test("reports two generated migrations beside their text conflict, and its advice clears all of it", async () => {
  const { tree } = await branched(sides);
  const verdict = await verdictIn(tree);
  expect(outlineOf(verdict).at(-1)).toBe("block migration-collision db/out/0001_tags.sql:1 #41");
  expect(new Set(verdict.findings.map(({ next }) => next)).size).toBe(1);

  await tree.shell(`git switch task; ${commandsIn(verdict).join("; ")}`);
  await tree.commit(regenerated);
  expect(outlineOf(await verdictIn(tree))).toEqual([]);
  expect(await tree.git("ls-files", "db/out/0001*")).toBe("db/out/0001_carts.sql");
});

const renumbered = { "db/out/0001_tags.sql": null, ...regenerated };

test.each([
  ["both entries are kept", journal(start, carts, ["0001_tags", 200]), "for the same place"],
  ["the target's journal is kept", {}, "lists only one"],
  ["the branch's journal is kept", sides.head, "lists only one"],
  [
    "it is renumbered with its old stamp",
    { ...renumbered, ...journal(start, carts, ["0002_tags", 200]) },
    "would skip it",
  ],
  ["its snapshot is only renamed", { ...renumbered, ...snapshot("0002", "tags", "start") }, "no snapshot that follows"],
  [
    "its snapshot is dropped",
    { ...renumbered, "db/out/meta/0002_snapshot.json": undefined },
    "no snapshot that follows",
  ],
])("still blocks when %s", async (_, edits, reason) => {
  const { tree } = await branched(sides);
  await tree.shell("git switch task; git merge main; git checkout main -- db/out/meta");
  await tree.commit(Object.fromEntries(Object.entries(edits).filter(([, edit]) => edit !== undefined)));
  const found = (await verdictIn(tree)).findings.filter(({ rule }) => rule === "migration-collision");
  expect(found).toMatchObject([{ message: expect.stringContaining(reason), causes: [{ pull: 41 }] }]);
});

test("blocks an old stamp with no record of the branch's past, and passes a migration written by hand", async () => {
  const { tree } = await branched(sides);
  await tree.startBranch("fresh");
  await tree.commit({ ...sql("0002_tags"), ...journal(start, carts, ["0002_tags", 200]) });
  expect(outlineOf(await verdictIn(tree, { head: "fresh" }))).toEqual([
    "block migration-collision db/out/0002_tags.sql:1 #41",
  ]);
  await tree.commit(journal(start, carts, ["0002_tags", 400]));
  expect(outlineOf(await verdictIn(tree, { head: "fresh" }))).toEqual([]);
});

test.each([
  ["its old SQL is left behind", regenerated],
  ["several were combined into it", { ...renumbered, ...snapshot("0002", "tags", "deleted") }],
])("passes a migration that was generated again, though %s", async (_, edits) => {
  const { tree } = await branched(sides);
  await tree.shell("git switch task; git merge main; git checkout main -- db/out/meta");
  await tree.commit(edits);
  expect(outlineOf(await verdictIn(tree))).toEqual([]);
});
