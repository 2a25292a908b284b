import workerpool from "workerpool";
import { analyse } from "./analyse.js";
import { touchedSymbols } from "./footprint/symbols.js";
import type { Question } from "./question.js";

const tasks = {
  /** Emits a `Progress` before each rule, which outlives a worker that is stopped. */
  analyse: (question: Question) => analyse(question, (progress) => workerpool.workerEmit({ progress })),
  touchedSymbols,
};

export type Tasks = typeof tasks;

workerpool.worker(tasks);
