/** A lock file's mention of an entry that it lacks. */
export interface DanglingEntry {
  /** What is missing, such as `ms@2.1.2`. */
  wanted: string;
  /** The path of the key that mentions it. */
  at: string[];
  /** Text that the entry itself would hold, by which to find the landing that removed it. */
  trace: string;
}

/**
 * The version that a lock file gives to a dependency of the package in `folder`, which is relative to the file.
 * Undefined where it has none, or links a package of the workspace.
 */
export type Lookup = (folder: string, name: string, range: string) => string | undefined;
