import { resolve } from "node:path";
import { type Analyst, startAnalyst } from "../../src/analysis/analyst.js";
import { questionOf } from "../../src/analysis/question.js";
import type { RuleName } from "../../src/model/rules.js";
import { DEFAULT_SETTINGS } from "../../src/model/settings.js";
import { blocks, type Finding, type Verdict } from "../../src/model/verdict.js";
import { findingLine } from "../report.js";
import { type Case, casesIn, isConflict } from "./cases.js";

/** A block by any other rule would be luck. */
export const REFERENCE_RULES: RuleName[] = ["type-conflict", "broken-reference"];

interface Judged extends Case {
  verdict: Verdict;
}

/** Prints each case on which the Guard and the compiler disagree, and then the counts. */
export async function recall(folders: string[]): Promise<void> {
  const analyst = startAnalyst({ workers: 1 });
  const byFolder = new Map<string, Judged[]>();
  try {
    for (const folder of folders) byFolder.set(folder, await judgeCases(analyst, folder));
  } finally {
    await analyst.close();
  }
  const all = [...byFolder.values()].flat();
  const kinds = [...new Set(all.map(({ kind }) => kind))].sort();
  const rows = [...byFolder, ...kinds.map((kind) => [kind, all.filter((one) => one.kind === kind)] as const)];
  console.table(Object.fromEntries(rows.map(([name, cases]) => [name, counts(cases)])));
}

async function judgeCases(analyst: Analyst, folder: string): Promise<Judged[]> {
  const setting = { git: { path: resolve(folder) }, targetName: { branch: "main" }, settings: DEFAULT_SETTINGS };
  const judged: Judged[] = [];
  for (const [index, made] of (await casesIn(folder)).entries()) {
    const verdict = await analyst.judge(questionOf({ ...setting, target: made.target, head: made.head }));
    const one = { ...made, verdict };
    judged.push(one);
    if (isCaught(one) === isConflict(one)) continue;
    console.log(`${folder} ${index + 1}: ${isConflict(one) ? "missed" : "blocked, but the compiler has no new error"}`);
    for (const error of made.errors.slice(0, 3)) console.log(`  ${error}`);
    for (const finding of verdict.findings) console.log(findingLine(finding));
    for (const { path, reason } of verdict.unchecked) console.log(`  unchecked ${path}: ${reason}`);
  }
  return judged;
}

/** In a conflict, the block must be in a file that the compiler names. */
function isCaught(one: Judged): boolean {
  const isNamed = ({ path, alsoAt = [] }: Finding): boolean =>
    [{ path }, ...alsoAt].some((place) => one.errors.some((error) => place.path && error.startsWith(place.path)));
  return one.verdict.findings.some(
    (finding) => blocks(finding) && REFERENCE_RULES.includes(finding.rule) && (!isConflict(one) || isNamed(finding)),
  );
}

function counts(cases: Judged[]): Record<string, number> {
  const conflicts = cases.filter(isConflict);
  const harmless = cases.filter((one) => !isConflict(one));
  const missed = conflicts.filter((one) => !isCaught(one));
  return {
    conflicts: conflicts.length,
    blocked: conflicts.length - missed.length,
    "missed, with a finding": missed.filter(({ verdict }) => verdict.findings.length > 0).length,
    "missed, with none": missed.filter(({ verdict }) => verdict.findings.length === 0).length,
    harmless: harmless.length,
    "harmless, blocked": harmless.filter(isCaught).length,
  };
}
