import { levelOf, type RuleName, type Severity } from "../model/rules.js";
import { type Finding, findingId, type Unchecked, type Verdict, verdictOf } from "../model/verdict.js";
import { type Merge, mergeOf } from "./merge.js";
import { placesInHead } from "./places-in-head.js";
import type { Question } from "./question.js";
import type { Observation } from "./rule.js";
import { RULES } from "./rules/all.js";
import { unrelatedHistory } from "./rules/unrelated-history.js";

/** Commits in, verdict out. It writes objects and nothing else. */
export async function judge(question: Question): Promise<Verdict> {
  const { target, head } = question;
  const merge = await mergeOf(question);
  if (!merge) {
    const findings = [findingOf("unrelated-history", "block", await unrelatedHistory(question))];
    return verdictOf({ base: null, target, head, tree: null, findings, unchecked: [] });
  }

  const isClean = merge.conflicts.length === 0;
  const findings: Finding[] = [];
  const unchecked: Unchecked[] = [];
  for (const rule of RULES) {
    const level = levelOf(rule.name, question.settings.rules);
    if (level === "off" || !(isClean || rule.runsOnConflicts)) continue;
    const result = await rule.check(merge);
    for (const observation of result.observations) {
      findings.push(findingOf(rule.name, level, await placedInHead(merge, observation)));
    }
    unchecked.push(...(result.unchecked ?? []));
  }
  return verdictOf({ base: merge.base, target, head, tree: isClean ? merge.tree : null, findings, unchecked });
}

function findingOf(rule: RuleName, severity: Severity, { identity, ...observation }: Observation): Finding {
  return { id: findingId(rule, observation.path, observation.symbol, identity), rule, severity, ...observation };
}

async function placedInHead(merge: Merge, observation: Observation): Promise<Observation> {
  const { path, line, endLine, alsoAt = [], inHead } = observation;
  if (inHead || path === undefined || line === undefined) return observation;
  return { ...observation, inHead: await placesInHead(merge, [{ path, line, endLine }, ...alsoAt]) };
}
