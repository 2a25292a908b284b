import type { Verdict } from "../model/verdict.js";
import { applyRules } from "./apply-rules.js";
import type { Question } from "./question.js";
import { RULES } from "./rules/all.js";

/** Commits in, verdict out, in the calling process and with no limits. It writes objects and nothing else. */
export async function judge(question: Question): Promise<Verdict> {
  return (await applyRules(RULES, question)).verdict;
}
