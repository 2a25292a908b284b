import type { Lock } from "../lock.js";
import { readBunLock } from "./bun.js";
import type { LockFileName } from "./names.js";
import { readNpmLock } from "./npm.js";
import { readPnpmLock } from "./pnpm.js";
import { readYarnLock } from "./yarn.js";

const READERS: Record<LockFileName, (text: string) => Lock> = {
  "pnpm-lock.yaml": readPnpmLock,
  "bun.lock": readBunLock,
  "yarn.lock": readYarnLock,
  "npm-shrinkwrap.json": readNpmLock,
  "package-lock.json": readNpmLock,
};

/** Undefined if the text cannot be read. */
export function readLock(name: LockFileName, text: string): Lock | undefined {
  try {
    return READERS[name](text);
  } catch {
    return undefined;
  }
}
