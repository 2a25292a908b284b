import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { homeOf } from "../git/as-user.js";
import type { Checkout } from "../git/checkouts.js";
import type { UserRepository } from "../git/user-repository.js";
import { branchTaken, pathInUse, pathNotEmpty } from "../messages/worktree/refusals.js";
import type { Refusal, WorktreeRecord } from "../model/worktree/manifest.js";
import { branchClash, folded, folderNameOf, isWithin } from "../model/worktree/names.js";
import { exists } from "./placement.js";

/** What a new worktree must not collide with. */
export interface Occupied {
  repository: UserRepository;
  records: WorktreeRecord[];
  checkouts: Checkout[];
  branches: string[];
}

export function branchCollision(branch: string, { records, checkouts, branches }: Occupied): Refusal | undefined {
  const holders = [
    ...records.map((record) => ({ branch: record.branch, path: record.path, isAdoptable: false })),
    ...checkouts.map(({ branch, path, isPrimary }) => ({ branch: branch ?? "", path, isAdoptable: !isPrimary })),
    ...branches.map((name) => ({ branch: name, isAdoptable: false })),
  ];
  for (const holder of holders) {
    const clash = branchClash(branch, holder.branch);
    if (clash) return branchTaken(branch, clash, holder);
  }
  return undefined;
}

export function pathCollision(path: string, { repository, records, checkouts }: Occupied): Refusal | undefined {
  const overlaps = (other: string) => isWithin(folded(other), folded(path)) || isWithin(folded(path), folded(other));
  const taken = [...checkouts, ...records, { path: repository.commonDir }].find((other) => overlaps(other.path));
  if (taken) return pathInUse(path, taken.path);
  return isVacant(path) ? undefined : pathNotEmpty(path);
}

export function isVacant(path: string): boolean {
  if (exists(path)) return lstatSync(path).isDirectory() && readdirSync(path).length === 0;
  return exists(dirname(path)) ? lstatSync(dirname(path)).isDirectory() : isVacant(dirname(path));
}

/** Beside the repository: inside it the folder would be untracked, and many tools skip whatever lies under `.git`. */
export function defaultPath(branch: string, id: string, occupied: Occupied): string {
  const path = join(canonicalPath(`${homeOf(occupied.repository)}.worktrees`), folderNameOf(branch));
  return pathCollision(path, occupied) ? `${path}-${id.slice(0, 8)}` : path;
}

/** As git will register it: absolute, with the links in its existing part resolved. */
export function canonicalPath(typed: string): string {
  const path = resolve(typed);
  return existsSync(path) ? realpathSync.native(path) : join(canonicalPath(dirname(path)), basename(path));
}
