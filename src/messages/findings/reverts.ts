import type { Cause } from "../../model/verdict.js";
import { code, listed, shortId } from "../text.js";
import { afterFetch, causeName, causeNames, type TargetName, targetRef, type Wording } from "./phrases.js";

/** `landings` come newest first. */
export function silentRevert(paths: string[], landings: Cause[], target: TargetName): Wording {
  const commits = landings
    .map(({ commit }) => shortId(commit))
    .toReversed()
    .join(" ");
  return {
    message: `This branch undoes what ${causeNames(landings, target)} changed in ${listed(paths.map(code))}, and does not say so.`,
    next:
      `To keep that work, run ${code(`git cherry-pick -m 1 ${commits}`)}, keep both sides' changes in any conflict, ` +
      `and push. If you mean to undo it, run ${code(`git commit --allow-empty -m "Revert ${commits}"`)} and push.`,
  };
}

export function partialReland(paths: string[], revert: Cause, target: TargetName): Wording {
  const commands = `git merge ${targetRef(target)} && git revert --no-edit -m 1 ${shortId(revert.commit)}`;
  return {
    message:
      `This branch landed before, and ${causeName(revert)} reverted it. Landing it again brings only its newer ` +
      `commits: its earlier changes to ${listed(paths.map(code))} stay reverted.`,
    next: `To bring all of it back, run ${afterFetch(target, commands)} and push. In any conflict, keep this branch's version.`,
  };
}
