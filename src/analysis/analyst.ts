import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Verdict } from "../model/verdict.js";
import { judge } from "./judge.js";
import type { Question } from "./question.js";

export interface AskOptions {
  /** A landing goes ahead of previews. */
  urgent?: boolean;
  /** Judge again even if the answer is remembered. */
  afresh?: boolean;
}

/** Answers questions, each one once. */
export interface Analyst {
  judge(question: Question, options?: AskOptions): Promise<Verdict>;
  /** Drops what it remembers, for when a clone is rebuilt and the merged trees are gone. */
  forget(): void;
  close(): Promise<void>;
}

export function questionKey(question: Question): string {
  return createHash("sha256").update(JSON.stringify(question)).digest("hex");
}

export function startAnalyst(): Analyst {
  const verdicts = new LRUCache<string, Verdict>({ max: 2000 });
  return {
    async judge(question, { afresh } = {}) {
      const key = questionKey(question);
      const verdict = (afresh ? undefined : verdicts.get(key)) ?? (await judge(question));
      verdicts.set(key, verdict);
      return verdict;
    },
    forget: () => verdicts.clear(),
    close: async () => verdicts.clear(),
  };
}
