import { type Declaration, MOST_PROBLEMS, type Reading } from "../model/declarations/declaration.js";
import { Rejection } from "../model/rejection.js";
import type { Mode } from "../model/views.js";
import { problemText } from "./findings/declarations.js";
import { code, shortened } from "./text.js";

export const NOTHING_TO_DECLARE = "Say what the work is, such as: declare --intent 'Add sign-up' --files src/signup/";

/** Or a rejection that names each problem and its fix. */
export function requireDeclaration(reading: Reading): Declaration {
  if ("declaration" in reading) return reading.declaration;
  const lines = reading.problems.slice(0, MOST_PROBLEMS).map((problem) => `- ${problemText(problem)}`);
  throw new Rejection("invalid", ["The declaration cannot be read, so nothing was changed.", ...lines].join("\n"));
}

export function renewed(branch: string, mode: Mode): string {
  return `The declaration for ${code(branch)} lives another 10 minutes (${mode} mode).`;
}

export function released(branch: string, hadOne: boolean, mode: Mode): string {
  return `${hadOne ? "Released the declaration" : "There was no declaration"} for ${code(branch)} (${mode} mode).`;
}

export function notABranch(branch: string): string {
  return `${code(shortened(branch, 100))} is not a name that git allows for a branch.`;
}

export function isTarget(branch: string): string {
  return `${code(branch)} is a target, where work lands. Work on a branch of your own, and name that.`;
}

export function noDeclaration(branch: string): string {
  return `${code(branch)} has no live declaration: it has expired, was released, or its card has landed. Declare again if you are still working.`;
}

export function anothersDeclaration(branch: string, owner: string): string {
  return `The declaration for ${code(branch)} belongs to ${code(owner)}. Use another branch, or wait until it is released or expires.`;
}

export function noCard(branch: string): string {
  return `${code(branch)} has no card and no declaration. Declare the work, or push the branch and open a pull request.`;
}
