import { commitsNotOn, logCommits } from "../../git/history.js";
import { presentCommits } from "../../git/objects.js";
import * as say from "../../messages/findings/merging.js";
import { shortId } from "../../messages/text.js";
import { causeOf, distinctCauses } from "../causes.js";
import type { Rule } from "../rule.js";

export const targetRewritten: Rule = {
  name: "target-rewritten",
  runsOnConflicts: true,
  async check({ git, target, targetName, formerTips, unlanded }) {
    if (formerTips.length === 0) return { observations: [] };
    const [present, dropped] = await Promise.all([
      presentCommits(git, formerTips),
      commitsNotOn(git, target, formerTips),
    ]);
    const unchecked = formerTips
      .filter((tip) => !present.includes(tip))
      .map((tip) => ({ path: ".", reason: `The target's former tip ${shortId(tip)} can no longer be fetched.` }));
    const removed = [...(await unlanded()).keys()].filter((commit) => dropped.has(commit));
    const [newest] = removed;
    if (newest === undefined) return { observations: [], unchecked };

    const commits = await logCommits(git, ["--no-walk=unsorted", ...removed.slice(0, 20)]);
    const causes = distinctCauses(commits.map(causeOf));
    const wording = say.targetRewritten(causes, removed.length, newest, targetName);
    return { observations: [{ ...wording, causes, identity: removed.toSorted().join() }], unchecked };
  },
};
