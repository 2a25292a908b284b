import fc from "fast-check";
import { expect, test } from "vitest";
import { branchClash, folded, folderNameOf } from "../../src/model/worktree/names.js";

const part = fc.constantFrom("a", "A", "b", "a-b", "\u00e9", "e\u0301");
const branch = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));

test("two branches that would share a file, or a file and a folder, on any file system always clash", () => {
  fc.assert(
    fc.property(branch, branch, (a, b) => {
      const [x, y] = [`${folded(a)}/`, `${folded(b)}/`];
      expect(branchClash(a, b)).toBe(branchClash(b, a));
      if (x.startsWith(y) || y.startsWith(x)) expect(branchClash(a, b)).toBeDefined();
      if (x.split("/")[0] !== y.split("/")[0]) expect(branchClash(a, b)).toBeUndefined();
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("a branch's folder name is one short path segment", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", minLength: 1, maxLength: 300, size: "max" }), (name) => {
      expect(folderNameOf(name)).toMatch(/^[^/\\\s]{1,60}$/u);
    }),
    { seed: 5 },
  );
});
