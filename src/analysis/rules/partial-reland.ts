import { mergeBases } from "../../git/history.js";
import { logLandings } from "../../git/landings.js";
import { changesBetween } from "../../git/trees.js";
import * as say from "../../messages/findings/reverts.js";
import { causeOf } from "../causes.js";
import { reverses } from "../reverts/delta.js";
import { comparable, type FileDelta, pathOf, readDeltas } from "../reverts/read-deltas.js";
import type { Rule } from "../rule.js";

/** git counts a branch's landed commits as merged even after a revert, so only its newer commits come back. */
export const partialReland: Rule = {
  name: "partial-reland",
  // A fix to lines that were reverted conflicts, and the conflict alone does not say why.
  runsOnConflicts: true,
  async check(merge) {
    const { git, base, head, target } = merge;
    const seen = await merge.lastSeenLanding();
    const [start] = seen === undefined || seen === base ? [] : await mergeBases(git, seen, base);
    if (start === undefined) return { observations: [] };

    const landedWork = comparable(merge, await changesBetween(git, start, base));
    const paths = new Set(landedWork.map(pathOf));
    const landings = await logLandings(git, [`${head}..${target}`]);
    const since = [comparable(merge, await merge.targetChanges()), ...landings.map(({ changes }) => changes)];
    const onSamePaths = since.map((changes) => changes.filter((change) => paths.has(pathOf(change))));
    const [work = [], overall = [], ...each] = await readDeltas(merge, [landedWork, ...onSamePaths]);
    const missing = reversedBy(overall, work);
    const revert = landings.find((_, index) => reversedBy(each[index] ?? [], missing).length * 2 > work.length);
    if (!revert) return { observations: [] };

    const cause = causeOf(revert);
    const lost = missing.map(({ path }) => path);
    const wording = say.partialReland(lost, cause, merge.targetName);
    return { observations: [{ ...wording, path: lost[0], causes: [cause], identity: revert.commit }] };
  },
};

function reversedBy(later: FileDelta[], work: FileDelta[]): FileDelta[] {
  const deltas = new Map(later.map(({ path, delta }) => [path, delta]));
  return work.filter(({ path, delta }) => reverses(deltas.get(path) ?? new Map(), delta));
}
