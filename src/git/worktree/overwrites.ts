// git overwrites an ignored file without a word, so whatever moves a checkout looks first.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type UserDir, userFields } from "../as-user.js";
import type { Status } from "./status.js";

const ADDED = ["--name-only", "--diff-filter=A", "--no-renames", "-z"];

export function pathsAddedBetween(dir: UserDir, from: string, to: string): Promise<string[]> {
  return userFields(dir, ["diff-tree", "-r", ...ADDED, from, to]);
}

/** The paths that a rebase would write on its way. */
export async function pathsAddedByRebase(dir: UserDir, onto: string, upstream: string): Promise<string[]> {
  const lists = await Promise.all([
    pathsAddedBetween(dir, "HEAD", onto),
    userFields(dir, ["log", "--format=", "--no-show-signature", ...ADDED, `${upstream}..HEAD`, "--"]),
  ]);
  return lists.flat();
}

/** Those of the `added` paths that would replace an untracked or ignored file in `folder`. */
export function overwrittenBy(added: string[], folder: string, { untracked, ignored }: Status): string[] {
  const unversioned = [...untracked, ...ignored];
  return added.filter((path) =>
    unversioned.some((other) => {
      if (other.endsWith("/") && path.startsWith(other)) return isOccupied(join(folder, path));
      return `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`);
    }),
  );
}

/** Also true where a file stands in place of one of its folders. */
function isOccupied(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}
