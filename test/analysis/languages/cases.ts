import { expect, test } from "vitest";
import { branched, verdictIn } from "../../support/diverge.js";
import type { Edits } from "../../support/work-tree.js";

export type Outcome = "block" | "warn" | "clear";

/** What `broken-reference` says, then one side's edits and the other's. A fourth part adds to the base. */
export type Case = [outcome: Outcome, one: Edits, other: Edits, base?: Edits];

/** Blank lines, so that git merges edits to what stands on either side. */
export const lines = (...parts: string[]): string => `${parts.join("\n\n\n")}\n`;

/**
 * Lays each case out in a folder of its own, so that two merges judge them all: one for each choice of which side is
 * the target. `CASE` in a file stands for that folder's name.
 */
export function judgeCases(base: Edits, cases: Record<string, Case>): void {
  const all = Object.entries(cases).map(([name, parts], index) => ({ name, parts, folder: `case${index}` }));
  const laidOut = (pick: (parts: Case) => Edits): Edits =>
    Object.fromEntries(
      all.flatMap(({ parts, folder }) =>
        Object.entries(pick(parts)).map(([path, edit]) => [
          `${folder}/${path}`,
          JSON.parse(JSON.stringify(edit).replaceAll("CASE", folder)),
        ]),
      ),
    );
  const [start, one, other] = [
    laidOut((parts) => ({ ...base, ...parts[3] })),
    laidOut((parts) => parts[1]),
    laidOut((parts) => parts[2]),
  ];

  test("each case has its outcome and names the target's commit, whichever side is the target", async () => {
    const { tree } = await branched({ base: start, target: one, head: other });
    for (const [target, head, culprit] of [
      ["main", "task", "Land other work"],
      ["task", "main", "Do the task"],
    ]) {
      const verdict = await verdictIn(tree, { target, head });
      expect(verdict.unchecked, JSON.stringify(verdict.findings[0])).toEqual([]);
      for (const { name, parts, folder } of all) {
        const own = verdict.findings.filter(
          ({ rule, path }) => rule === "broken-reference" && path?.startsWith(`${folder}/`),
        );
        // A name alone is followed only from the head's new code.
        const expected = head === "main" && name.includes("name alone") ? "clear" : parts[0];
        expect.soft(own[0]?.severity ?? "clear", `${name}, onto ${target}: ${own[0]?.message}`).toBe(expected);
        for (const { causes } of own)
          expect
            .soft(
              causes.map(({ title }) => title),
              name,
            )
            .toEqual([culprit]);
      }
    }
  });
}
