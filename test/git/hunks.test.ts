import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksBetween, lineAfter } from "../../src/git/hunks.js";
import { lines, WorkTree } from "../support/work-tree.js";

test("a line that survives an edit is found where it now stands", async () => {
  const tree = await WorkTree.create();
  const fates = fc.array(fc.constantFrom("keep", "keep", "drop", "replace", "prepend"), {
    minLength: 1,
    maxLength: 15,
  });
  await fc.assert(
    fc.asyncProperty(fates, async (fate) => {
      const before = fate.map((_, index) => `line ${index}`);
      const edited = (line: string) => ({
        keep: [line],
        drop: [],
        replace: [`new ${line}`],
        prepend: [`above ${line}`, line],
      });
      const after = before.flatMap((line, index) => edited(line)[fate[index]]);
      await tree.write({ before: lines(...before), after: lines(...after) });
      const [from, to] = (await tree.git("hash-object", "-w", "before", "after")).split("\n");
      const hunks = await hunksBetween({ path: join(tree.path, ".git") }, from, to);

      const survivors = before.filter((line) => after.includes(line));
      expect(survivors.map((line) => after[lineAfter(hunks, before.indexOf(line) + 1) - 1])).toEqual(survivors);
    }),
    { seed: 1, numRuns: 30 },
  );
});
