/** With the package manager of each. Of two in one folder the earlier counts, unless the manifest names the other's. */
export const LOCK_FILES = {
  "pnpm-lock.yaml": "pnpm",
  "bun.lock": "bun",
  "yarn.lock": "yarn",
  "npm-shrinkwrap.json": "npm",
  "package-lock.json": "npm",
} as const;

export type LockFileName = keyof typeof LOCK_FILES;

export function isLockFile(path: string): boolean {
  return Object.hasOwn(LOCK_FILES, path.slice(path.lastIndexOf("/") + 1));
}
