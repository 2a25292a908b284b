import { logCommits } from "../../git/history.js";
import * as say from "../../messages/findings/merging.js";
import { causeOf } from "../causes.js";
import type { Question } from "../question.js";
import type { Observation } from "../rule.js";

/** It stands apart from the other rules: with no common ancestor there is no merge to look at. */
export async function unrelatedHistory({ git, target, head, targetName }: Question): Promise<Observation> {
  const rootsOf = (commit: string) => logCommits(git, ["--max-parents=0", "--first-parent", commit]);
  const [[headRoot], targetRoots] = await Promise.all([rootsOf(head), rootsOf(target)]);
  return { ...say.unrelatedHistory(headRoot?.commit ?? head, targetName), causes: targetRoots.map(causeOf) };
}
