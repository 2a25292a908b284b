import { analyse } from "../../src/analysis/analyse.js";
import type { Question } from "../../src/analysis/question.js";
import { withPackages } from "../../src/analysis/with-packages.js";
import type { Verdict } from "../../src/model/verdict.js";
import { Fetcher } from "../../src/packages/fetcher.js";

/** Commits in, verdict out, in the calling process and with no limits. It writes objects and caches, and nothing else. */
export function judge(question: Question): Promise<Verdict> {
  const once = (asked: Question) => analyse(asked).then((answer) => ("wanted" in answer ? answer : answer.verdict));
  return withPackages(question, once, { fetcher: new Fetcher() });
}
