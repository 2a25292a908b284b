import fc from "fast-check";
import { expect, test } from "vitest";
import { listIn, typedForm } from "../../src/web/typed-values.js";

test.each([
  ["auto", "auto"],
  ["[]", []],
  ["[test, lint]", ["test", "lint"]],
  ["- \"vendor/**\"\r\n\r\n  - '*.js'", ["vendor/**", "*.js"]],
  ["test (ubuntu, 20)", "test (ubuntu, 20)"],
  ["[ab]*.[ch]", "[ab]*.[ch]"],
  ["[ci] build\n[ci] test [fast]", ["[ci] build", "[ci] test [fast]"]],
])("the field %j is the list %j", (typed, list) => {
  expect(listIn(typed)).toEqual(list);
});

test("saving a list that was not touched leaves it as it was", () => {
  const entry = fc.constantFrom("auto", "[]", "[a]", "- a", '"a"', "a, b", "a\nb", "*.js", "1.10");
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 3 }), (list) => {
      const read = listIn(typedForm(list));
      expect(read).not.toBe("auto");
      expect([read].flat()).toEqual(list);
    }),
    { seed: 1 },
  );
});
