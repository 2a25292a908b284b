import type { Cause } from "../../model/verdict.js";
import { code, shortId } from "../text.js";
import { afterFetch, causeNames, type TargetName, targetRef, type Wording } from "./phrases.js";

export interface Dependency {
  name: string;
  isRemoved: boolean;
  /** Its type reaches the branch through a package. */
  isHidden: boolean;
}

export function inferredDependency(dependency: Dependency, causes: Cause[], target: TargetName): Wording {
  const name = code(dependency.name);
  const how = dependency.isHidden ? "relies, through a package's types, on" : "uses";
  const what = dependency.isRemoved ? "removed" : "changed";
  return {
    message: `This branch newly ${how} ${name}, which ${causeNames(causes, target)} ${what} after the branch began.`,
    next: `${readChange(causes, target)} If your code expects the earlier ${name}, merge ${code(targetRef(target))} and adapt it.`,
  };
}

export function sameSymbol(name: string, causes: Cause[], target: TargetName): Wording {
  return {
    message: `This branch and ${causeNames(causes, target)} both edited ${code(name)}. Git joins the edits, but nobody has seen them together.`,
    next: `${readChange(causes, target)} If the two edits overlap in purpose, merge ${code(targetRef(target))} and reconcile them.`,
  };
}

function readChange([cause]: Cause[], target: TargetName): string {
  const command = cause ? `git show --first-parent ${shortId(cause.commit)}` : `git diff ...${targetRef(target)}`;
  return `Read that change with ${afterFetch(target, command)}.`;
}
