import type { MessagePort } from "node:worker_threads";
import { type Analysis, applyRules } from "./apply-rules.js";
import type { Question } from "./question.js";
import { RULES } from "./rules/all.js";

export interface Task {
  question: Question;
  /** Takes a `Progress` before each rule, which outlives a worker that is stopped. */
  progress: MessagePort;
}

export function analyse({ question, progress }: Task): Promise<Analysis> {
  return applyRules(RULES, question, (report) => progress.postMessage(report));
}
