import { pathsOf } from "../../git/trees.js";
import * as say from "../../messages/findings/merging.js";
import { SETTINGS_PATH } from "../../model/settings.js";
import { SETTINGS_PATHS } from "../../model/settings-file.js";
import type { Rule } from "../rule.js";
import { settingsAt } from "../settings-at.js";

const MOST_PROBLEMS = 10;

/** An invalid file stops every card but one that mends it, so a card that would break it is stopped first. */
export const badSettings: Rule = {
  name: "bad-settings",
  async check(merge) {
    const changedPaths = merge.targetHoldsSettings ? (await merge.landingChanges()).flatMap(pathsOf) : [];
    const isEdited = changedPaths.some((path) => SETTINGS_PATHS.some((name) => `${path}/`.startsWith(`${name}/`)));
    const problems = isEdited ? (await settingsAt(merge.git, merge.tree)).problems : merge.settingsProblems;
    const observations = problems.slice(0, MOST_PROBLEMS).map((problem) => ({
      ...say.badSettings(problem, isEdited ? "merge" : "in-force"),
      path: problem.path ?? SETTINGS_PATH,
      line: problem.line,
      causes: [],
      identity: `${problem.key}: ${problem.message}`,
      inHead: isEdited ? undefined : [],
    }));
    return { observations };
  },
};
