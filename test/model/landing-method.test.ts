import { expect, test } from "vitest";
import { violationAdvice } from "../../src/messages/branch-rules.js";
import { allowedMethods, violationsOf } from "../../src/model/landing-method.js";
import { column, ok, WAYS } from "../support/rules-by-way.js";

test.for(Object.keys(WAYS).flatMap((way) => column(way).map((cell) => ({ way, ...cell }))))(
  "$way under $name: $outcome",
  ({ way, rule, outcome }) => {
    const misfits = violationsOf(rule.read, WAYS[way], { isBehind: true, isUnsigned: true });

    expect(misfits.length === 0 ? ok : violationAdvice(misfits, allowedMethods(rule.read, WAYS[way]))).toContain(
      outcome,
    );
  },
);
