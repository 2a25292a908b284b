/** A branch's name, whether or not it was given as a full ref. */
export function branchNameOf(ref: string): string {
  return ref.replace(/^refs\/heads\//, "");
}

/** The same for a name that someone typed. */
export function plainBranch(typed: string): string {
  return branchNameOf(typed.trim());
}
