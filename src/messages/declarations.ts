import { code, shortened } from "./text.js";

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
