import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineJson } from "../../src/analysis/formats/json.js";

function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

test("finds no fault and no repeat in whatever JSON.stringify writes", () => {
  const isSound = (value: unknown) => {
    const { keys, fault } = outlineJson(JSON.stringify(value, null, 1));
    return fault === undefined && keys.every(({ repeats }) => repeats === undefined);
  };
  expect(
    fc.check(fc.property(fc.jsonValue({ stringUnit: "binary" }), isSound), { seed: 1, numRuns: 500 }).counterexample,
  ).toBeNull();
});

test("agrees with JSON.parse once a line is lost or doubled", () => {
  const agrees = (value: unknown, at: number, copies: number) => {
    const rows = JSON.stringify({ value }, null, 1).split("\n");
    const text = rows.flatMap((row, index) => Array(index === at % rows.length ? copies : 1).fill(row)).join("\n");
    return (outlineJson(text).fault === undefined) === isJson(text);
  };
  const property = fc.property(fc.jsonValue(), fc.nat(), fc.constantFrom(0, 2), agrees);
  expect(fc.check(property, { seed: 1, numRuns: 1000 }).counterexample).toBeNull();
});

test("finds a repeated key past a BOM, CRLF, a comment and a raw tab", () => {
  const { keys, fault } = outlineJson('\uFEFF{\r\n// note\r\n"a": [{ "b": "\t",\r\n"b": 2 }]\r\n}');

  expect(fault).toBeUndefined();
  expect(keys.at(-1)).toEqual({ path: ["a", "[]", "b"], line: 4, repeats: 3 });
});
