import { posix } from "node:path";
import { satisfies, valid, validRange } from "semver";

/** What a manifest asks of another package, and whether its tree can give that. */
export interface Requirement {
  manifest: string;
  /** The manifest's table that lists it. */
  group: string;
  name: string;
  range: string;
  /** What has to meet it: a lock file, or the manifest of a package in the workspace. */
  provider: { kind: "lock" | "workspace"; path: string };
  /** The version that the provider has, if it has any. */
  found?: string;
  isMet: boolean;
}

/** The manifests and lock files of one tree, by path. */
export type Files = Map<string, string>;

export interface Ecosystem {
  fileNames: string[];
  requirementsIn(files: Files): Requirement[];
}

/** A tag, a git address or anything else that semver cannot read counts as fitting. */
export function fitsRange(version: string, range: string): boolean {
  return !valid(version) || !validRange(range) || satisfies(version, range, { includePrerelease: true });
}

/** A file's folder and each above it, ending with the root, which is `.`. */
export function foldersUp(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [folder] : [folder, ...foldersUp(folder)];
}
