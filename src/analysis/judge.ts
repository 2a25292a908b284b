import type { Verdict } from "../model/verdict.js";
import { Fetcher } from "../packages/fetcher.js";
import { analyse } from "./analyse.js";
import type { Question } from "./question.js";
import { withPackages } from "./with-packages.js";

/** Commits in, verdict out, in the calling process and with no limits. It writes objects and caches, and nothing else. */
export function judge(question: Question): Promise<Verdict> {
  const once = (asked: Question) => analyse(asked).then((answer) => ("wanted" in answer ? answer : answer.verdict));
  return withPackages(question, once, { fetcher: new Fetcher() });
}
