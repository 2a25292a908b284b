import * as say from "../messages/findings/analysis.js";
import { errorText } from "../model/redact.js";
import { isFixed, levelOf, type RuleName, type Severity } from "../model/rules.js";
import { type Finding, findingId, type Unchecked, type Verdict, verdictOf } from "../model/verdict.js";
import { PackagesWanted, RegistryDown, WrongHash } from "../packages/supply.js";
import { withoutSuffix } from "./conflict-regions.js";
import { conflictedPaths, despiteConflicts } from "./despite-conflicts.js";
import { type Merge, mergeOf } from "./merge.js";
import { placesInHead } from "./places-in-head.js";
import type { Question } from "./question.js";
import { type Observation, type Rule, SizeLimitError } from "./rule.js";
import { unrelatedHistory } from "./rules/unrelated-history.js";
import { uncheckedLanguages } from "./unchecked-languages.js";

export interface Analysis {
  verdict: Verdict;
  /** False after a crash or a limit, even where the settings turn that finding off. */
  isComplete: boolean;
  /** The milliseconds that each rule took. */
  times?: [RuleName, number][];
}

/** What is known so far, should the analysis get no further. */
export interface Progress {
  verdict: Verdict;
  /** The rules that have not finished. The first is running. */
  pending: RuleName[];
}

/** A rule that fails costs only its own findings. A failure of the merge or of a fixed rule is thrown, as is `PackagesWanted`. */
export async function applyRules(
  rules: Rule[],
  question: Question,
  onProgress?: (progress: Progress) => void,
): Promise<Analysis> {
  const merge = await mergeOf(question);
  if (!merge) return { verdict: await verdictWithoutMerge(question), isComplete: true };

  const isClean = merge.conflicts.length === 0;
  const enabled = rules.filter((rule) => levelOf(rule.name, question.settings.rules) !== "off");
  const runnable = enabled.map((rule) => (isClean || rule.runsOnConflicts ? rule : despiteConflicts(rule)));
  const unchecked = await beyondRules(merge);
  let verdict = verdictOf({ ...merge, tree: isClean ? merge.tree : null, findings: [], unchecked });
  // Rules that share the compiler fail together, and that is one finding.
  const failures = new Map<unknown, RuleName[]>();
  const withFailures = () =>
    [...failures].reduce((known, [error, names]) => withSetback(known, question, setbackOf(error), names), verdict);
  const times: Analysis["times"] = [];
  for (const [index, rule] of runnable.entries()) {
    onProgress?.({ verdict: withFailures(), pending: runnable.slice(index).map(({ name }) => name) });
    const start = performance.now();
    try {
      verdict = await withRule(verdict, merge, rule);
    } catch (error) {
      if (isFixed(rule.name) || error instanceof PackagesWanted) throw error;
      failures.set(error, [...(failures.get(error) ?? []), rule.name]);
    }
    times.push([rule.name, performance.now() - start]);
  }
  return { verdict: withFailures(), isComplete: failures.size === 0, times };
}

function setbackOf(error: unknown): say.Setback {
  const detail = errorText(error);
  if (error instanceof RegistryDown) return { kind: "registry", detail };
  if (error instanceof WrongHash) return { kind: "hash", detail };
  return { kind: error instanceof SizeLimitError ? "size" : "crash", detail };
}

/** Records that `rules` did not finish. With none named, nothing but the fixed rules did. */
export function withSetback(verdict: Verdict, question: Question, setback: say.Setback, rules: RuleName[]): Verdict {
  const level = levelOf("analysis-incomplete", question.settings.rules);
  // An acceptance covers what went unchecked in this head, and no later push.
  const identity = `${setback.kind} ${question.head} ${rules}`;
  const observation = { ...say.analysisIncomplete(setback, rules), causes: [], identity };
  const findings = level === "off" ? [] : [findingOf("analysis-incomplete", level, observation)];
  return extended(verdict, findings, [{ path: ".", reason: observation.message }]);
}

async function withRule(verdict: Verdict, merge: Merge, rule: Rule): Promise<Verdict> {
  const severity = levelOf(rule.name, merge.settings.rules) === "warn" ? "warn" : "block";
  const { observations, unchecked = [] } = await rule.check(merge, verdict.findings);
  const findings: Finding[] = [];
  for (const observation of observations) {
    findings.push(findingOf(rule.name, severity, await placedInHead(merge, observation)));
  }
  return extended(verdict, findings, unchecked);
}

async function beyondRules(merge: Merge): Promise<Unchecked[]> {
  if (merge.conflicts.length > 0)
    return conflictedPaths(merge).map((path) => ({ path: withoutSuffix(path), reason: say.NOT_RUN_ON_CONFLICTS }));
  return uncheckedLanguages(merge).catch((error) => [{ path: ".", reason: say.languagesNotListed(errorText(error)) }]);
}

async function verdictWithoutMerge(question: Question): Promise<Verdict> {
  const findings = [findingOf("unrelated-history", "block", await unrelatedHistory(question))];
  const unchecked = [{ path: ".", reason: say.NOT_RUN_WITHOUT_MERGE }];
  return verdictOf({ ...question, base: null, tree: null, findings, unchecked });
}

function extended(verdict: Verdict, findings: Finding[], unchecked: Unchecked[]): Verdict {
  // Several rules may pass over one file for one reason.
  const entries = new Map(
    [...verdict.unchecked, ...unchecked].map((entry) => [`${entry.path}\0${entry.reason}`, entry]),
  );
  return verdictOf({ ...verdict, findings: [...verdict.findings, ...findings], unchecked: [...entries.values()] });
}

function findingOf(rule: RuleName, level: Severity, { identity, isGuess, ...observation }: Observation): Finding {
  const severity = isGuess ? "warn" : level;
  return { id: findingId(rule, observation.path, observation.symbol, identity), rule, severity, ...observation };
}

async function placedInHead(merge: Merge, observation: Observation): Promise<Observation> {
  const { path, line, endLine, alsoAt = [], inHead } = observation;
  if (inHead || path === undefined || line === undefined) return observation;
  return { ...observation, inHead: await placesInHead(merge, [{ path, line, endLine }, ...alsoAt]) };
}
