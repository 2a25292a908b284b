import { type Analyst, startAnalyst } from "../../src/analysis/analyst.js";
import type { Question } from "../../src/analysis/question.js";
import { replay } from "../../src/analysis/replay/replay.js";
import { createCommit } from "../../src/git/commits.js";
import { type GitDir, gitLines } from "../../src/git/git-dir.js";
import { mergeCommits } from "../../src/git/merge.js";
import { shortId } from "../../src/messages/text.js";
import { outcomeOf, type Replay } from "../../src/model/replay.js";
import { DEFAULT_LEVELS } from "../../src/model/rules.js";
import type { Verdict } from "../../src/model/verdict.js";
import { type Cost, measured, quantile } from "../cost.js";
import { findingLine } from "../report.js";
import { newErrors } from "./compiler.js";
import { REFERENCE_RULES } from "./recall.js";

export interface PrecisionOptions {
  last: number;
  from: string;
  files: string[];
  only?: string[];
  compile?: string;
}

interface Timing {
  verdict: Cost;
  merge: Cost;
}

interface Notes {
  /** Of the clean merges in which both sides changed `files`. */
  timings: Timing[];
  /** By head: what the compiler says of a merge that was found to break a reference. */
  errors: Map<string, string[]>;
}

/** `replay` itself, with a clock beside each verdict and a compiler beside each broken reference. */
export async function precision(repo: string, options: PrecisionOptions): Promise<void> {
  const analyst = startAnalyst({ workers: 1 });
  const notes: Notes = { timings: [], errors: new Map() };
  const judge = (question: Question): Promise<Verdict> =>
    judgeAndNote(analyst, withOnly(question, options), options, notes);
  const report = await replay({ repo, target: options.from, last: options.last }, judge).finally(analyst.close);

  printFindings(report, notes);
  const { rules, ...counts } = report.summary;
  console.table([{ ...counts, "two-sided": notes.timings.length, skipped: report.skipped.length }]);
  if (rules.length > 0) console.table(rules);
  // The first fills the caches.
  if (notes.timings.length > 1) printTimes(notes.timings.slice(1));
}

function withOnly(question: Question, { only }: PrecisionOptions): Question {
  const others = Object.keys(DEFAULT_LEVELS).filter(
    (rule) => only && !only.includes(rule) && rule !== "analysis-incomplete",
  );
  const rules = { ...question.settings.rules, ...Object.fromEntries(others.map((rule) => [rule, "off"])) };
  return { ...question, settings: { ...question.settings, rules } };
}

async function judgeAndNote(
  analyst: Analyst,
  question: Question,
  { files, compile }: PrecisionOptions,
  { timings, errors }: Notes,
): Promise<Verdict> {
  const { git, target, head } = question;
  const [verdict, cost] = await measured(() => analyst.judge(question));
  const { base, tree, findings } = verdict;
  if (base === null || tree === null) return verdict;
  if ((await changes(git, base, target, files)) && (await changes(git, base, head, files))) {
    const [, merge] = await measured(() => bareMerge(question));
    timings.push({ verdict: cost, merge });
  }
  if (compile !== undefined && findings.some(({ rule }) => REFERENCE_RULES.includes(rule))) {
    errors.set(head, (await newErrors(git, compile, { tree, target, head })) ?? []);
  }
  return verdict;
}

async function changes(git: GitDir, base: string, side: string, files: string[]): Promise<boolean> {
  if (base === side) return false;
  const args = ["diff-tree", "-r", "--name-only", base, side, "--", ...files];
  return (await gitLines(git, args, { env: { GIT_LITERAL_PATHSPECS: "0" } })).length > 0;
}

/** What a landing would cost with no rule at all. */
async function bareMerge({ git, target, head }: Question): Promise<void> {
  const { tree } = await mergeCommits(git, target, head);
  await createCommit(git, { tree, parents: [target, head], message: "Merge", author: { name: "Bench", email: "" } });
}

function printFindings({ merges }: Replay, { errors }: Notes): void {
  for (const { commit, title, verdict } of merges) {
    if (!["warned", "blocked"].includes(outcomeOf(verdict))) continue;
    console.log(`${shortId(commit)} ${title} (check ${shortId(verdict.head)} --target ${shortId(verdict.target)})`);
    for (const finding of verdict.findings) console.log(findingLine(finding));
    const compiled = errors.get(verdict.head);
    if (compiled) console.log(`  compiler: ${compiled[0] ?? "no new error"}`);
  }
}

function printTimes(timings: Timing[]): void {
  const mean = (of: keyof Timing): number => timings.reduce((sum, one) => sum + one[of].cpu, 0) / timings.length;
  const ratios = timings.map(({ verdict, merge }) => verdict.wall / merge.wall);
  console.log(
    `Two-sided, mean CPU: verdict ${(1000 * mean("verdict")).toFixed(0)} ms, bare merge`,
    `${(1000 * mean("merge")).toFixed(0)} ms. Wall ratio: median ${quantile(ratios, 0.5).toFixed(1)},`,
    `p90 ${quantile(ratios, 0.9).toFixed(1)}.`,
  );
}
