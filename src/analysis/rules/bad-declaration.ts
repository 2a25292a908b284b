import * as say from "../../messages/findings/declarations.js";
import { MOST_PROBLEMS } from "../../model/declarations/declaration.js";
import type { Rule } from "../rule.js";

export const badDeclaration: Rule = {
  name: "bad-declaration",
  runsOnConflicts: true,
  async check({ declared }) {
    const observations = (declared?.problems ?? []).slice(0, MOST_PROBLEMS).map((problem) => ({
      ...say.badDeclaration(problem, declared?.file),
      causes: [],
      identity: `${problem.key} ${problem.message} ${problem.typed}`,
    }));
    return { observations };
  },
};
