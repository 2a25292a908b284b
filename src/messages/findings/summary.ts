import { blocks, type Finding } from "../../model/verdict.js";
import { plural } from "../text.js";

/** "src/a.ts:14", as editors and terminals link it. */
export function placeOf({ path, line }: { path?: string; line?: number }): string {
  return [path, line].filter((part) => part !== undefined).join(":");
}

/** "2 problems, 1 warning". */
export function tally(findings: Finding[]): string {
  const problems = findings.filter(blocks).length;
  const warnings = findings.length - problems;
  const parts = [problems > 0 && plural(problems, "problem"), warnings > 0 && plural(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "no findings";
}
