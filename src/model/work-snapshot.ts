import { covers } from "./declarations/patterns.js";

/** One branch's work, as far as a warning about an edit needs it. */
export interface WorkInFiles {
  branch: string;
  pull: number | null;
  agent: string | null;
  intent: string | null;
  /** Paths, folders and globs: declared, committed or uncommitted. */
  files: string[];
}

/** Who was changing what at one moment. */
export interface WorkSnapshot {
  /** The service that was asked. Empty when there is none. */
  service: string;
  readAt: number;
  expiresAt: number;
  checkouts: { path: string; branch: string | null }[];
  work: WorkInFiles[];
}

/** The others who are changing a file that is about to be edited in the checkout at `root`. */
export function othersIn({ checkouts, work }: WorkSnapshot, root: string, file: string): WorkInFiles[] {
  const own = checkouts.find(({ path }) => path === root)?.branch;
  return work.filter(({ branch, files }) => branch !== own && files.some((pattern) => covers(pattern, file)));
}
