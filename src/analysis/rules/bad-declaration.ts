import * as say from "../../messages/findings/declarations.js";
import type { Rule } from "../rule.js";

const MOST_PROBLEMS = 10;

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
