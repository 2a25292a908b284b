import { expect, test } from "vitest";
import { misfitAdvice } from "../../src/messages/branch-rules.js";
import { misfitsOf, openWays } from "../../src/model/ways.js";
import { column, ok, WAYS } from "../support/rules-by-way.js";

test.for(Object.keys(WAYS).flatMap((way) => column(way).map((cell) => ({ way, ...cell }))))(
  "$way under $name: $outcome",
  ({ way, rule, outcome }) => {
    const misfits = misfitsOf(rule.read, WAYS[way], { isBehind: true, isUnsigned: true });

    expect(misfits.length === 0 ? ok : misfitAdvice(misfits, openWays(rule.read, WAYS[way]))).toContain(outcome);
  },
);
