import type { DeclarationProblem } from "../../model/declarations/declaration.js";
import type { Cause } from "../../model/verdict.js";
import { code, listed, shortened } from "../text.js";
import { afterFetch, causeNames, type TargetName, targetRef, type Wording } from "./phrases.js";

/** "line 3, `after` (`after: #12`): YAML would drop …" */
export function problemText({ line, key, message, typed }: DeclarationProblem): string {
  const place = [line !== undefined && `line ${line}`, key !== undefined && code(key)].filter(Boolean).join(", ");
  const quotation = typed === undefined ? "" : `(${code(shortened(typed, 80))})`;
  return [[place, quotation].filter(Boolean).join(" "), message].filter(Boolean).join(": ");
}

export function badDeclaration(problem: DeclarationProblem, file?: string): Wording {
  const source = file === undefined ? "the pull request's description" : code(file);
  return {
    message: `The declaration in ${source} cannot be read: ${problemText(problem)}.`,
    next: `Mend ${problem.line === undefined ? "" : `line ${problem.line} of `}${source}. No new commit is needed.`,
  };
}

export function unknownName(names: string[]): Wording {
  const quoted = listed(names.map(code), 10);
  return {
    message: `The declaration names ${quoted}, which ${names.length === 1 ? "matches" : "match"} nothing in the repository.`,
    next: "Check the spelling and the letter case, and write `name`, `Type.member`, `path#name` or a path from the root. If you have yet to write it, nothing needs doing.",
  };
}

export function declaredDependency(
  { name, isRemoved }: { name: string; isRemoved: boolean },
  causes: Cause[],
  target: TargetName,
): Wording {
  const change = `${causeNames(causes, target)} ${isRemoved ? "removed" : "changed"}`;
  return {
    message: `This branch declares that it relies on ${code(name)}, which ${change} after the branch last took in ${code(target.branch)}.`,
    next: `Run ${afterFetch(target, `git merge ${targetRef(target)}`)}, check that your code is still right with that change, commit and push. The merge lifts this block.`,
  };
}

export function dependencyNotRead(name: string, language: string): string {
  return `It changed and mentions the dependency ${code(name)}, but ${language} definitions cannot be read. Declare the path instead.`;
}
