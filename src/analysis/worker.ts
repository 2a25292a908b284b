import workerpool from "workerpool";
import { applyRules } from "./apply-rules.js";
import { touchedSymbols } from "./footprint/symbols.js";
import type { Question } from "./question.js";
import { RULES } from "./rules/all.js";

const tasks = {
  /** Emits a `Progress` before each rule, which outlives a worker that is stopped. */
  analyse: (question: Question) => applyRules(RULES, question, (progress) => workerpool.workerEmit({ progress })),
  touchedSymbols,
};

export type Tasks = typeof tasks;

workerpool.worker(tasks);
