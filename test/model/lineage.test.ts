import fc from "fast-check";
import { expect, test } from "vitest";
import { commitsUnder, landingGroups, parentsBySubject } from "../../src/model/lineage.js";

/** A random history, and branches whose heads, present and earlier, lie anywhere in it. */
const histories = fc
  .record({
    parents: fc.array(fc.array(fc.nat(), { maxLength: 2 }), { minLength: 1, maxLength: 12 }),
    heads: fc.array(fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 5 }),
  })
  .map(({ parents, heads }) => ({
    graph: new Map(
      parents.map((picks, index) => [`c${index}`, index === 0 ? [] : picks.map((pick) => `c${pick % index}`)]),
    ),
    branches: heads.map((picks, index) => {
      const [head, ...earlierHeads] = picks.map((pick) => `c${pick % parents.length}`);
      return { subject: `b${index}`, head, seen: earlierHeads.map((commit, at) => ({ commit, at })) };
    }),
  }));

test("no two branches that share a commit can both land alone", () => {
  fc.assert(
    fc.property(histories, ({ graph, branches }) => {
      const parents = parentsBySubject(graph, branches);
      const alone = branches.filter(({ subject }) => parents.get(subject).length === 0);
      const commits = alone.flatMap(({ head }) => [...commitsUnder(graph, head)]);
      expect(new Set(commits).size).toBe(commits.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("when all are ready, all can land: each exactly once, with or after its parents", () => {
  fc.assert(
    fc.property(histories, ({ graph, branches }) => {
      const parents = parentsBySubject(graph, branches);
      const subjects = branches.map(({ subject }) => subject);
      const landed: string[] = [];
      for (const group of landingGroups(subjects, parents)) {
        landed.push(...group);
        expect(landed).toEqual(expect.arrayContaining(group.flatMap((subject) => parents.get(subject))));
      }
      expect(landed.sort()).toEqual(subjects);
    }),
    { seed: 2, numRuns: 1000 },
  );
});

test("two children of one parent are not each other's, and of two copies the older is the parent", () => {
  const graph = new Map(Object.entries({ p: [], a: ["p"], b: ["p"] }));
  const branches = Object.entries({ left: "a", right: "b", parent: "p", copy: "p" }).map(([subject, head]) => ({
    subject,
    head,
    seen: [],
  }));

  expect(Object.fromEntries(parentsBySubject(graph, branches))).toEqual({
    left: ["parent"],
    right: ["parent"],
    parent: [],
    copy: ["parent"],
  });
});
