import { submodulePaths } from "../../git/search.js";
import { GITLINK_MODE } from "../../git/trees.js";
import * as say from "../../messages/findings/leftovers.js";
import type { Rule } from "../rule.js";

export const strayGitlink: Rule = {
  name: "stray-gitlink",
  async check(merge) {
    const added = (await merge.landingChanges())
      .flatMap(({ before, after }) => (after?.mode === GITLINK_MODE && before?.mode !== GITLINK_MODE ? after.path : []))
      .filter((path) => !merge.isIgnored(path));
    if (added.length === 0) return { observations: [] };
    const listed = await submodulePaths(merge.git, merge.tree);
    const strays = added.filter((path) => !listed.includes(path));
    return { observations: strays.map((path) => ({ ...say.strayGitlink(path), path, causes: [] })) };
  },
};
