import type { RuleName } from "../../src/model/rules.js";
import type { Verdict } from "../../src/model/verdict.js";
import type { Edits } from "./work-tree.js";

/** The smallest library keeps each compiler run short. */
export function tsconfig(compilerOptions: object = {}, rest: object = {}) {
  const defaults = { strict: true, lib: ["es5"], module: "preserve", types: [] };
  return JSON.stringify({ compilerOptions: { ...defaults, ...compilerOptions }, ...rest }, null, 2);
}

export function project(files: Edits, compilerOptions?: object): Edits {
  return { "tsconfig.json": tsconfig(compilerOptions), ...files };
}

export function findingsOf(verdict: Verdict, rule: RuleName) {
  return verdict.findings.filter((finding) => finding.rule === rule);
}

/** Each finding as "rule path:line symbol". */
export function outlineOf({ findings }: Verdict) {
  return findings.map(({ rule, path, line, symbol }) => `${rule} ${path}:${line} ${symbol ?? ""}`.trim());
}
