import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Environment } from "../model/environment.js";

export function databaseUrlOf({ DATABASE_URL, GUARD_DATA_DIR }: Environment): string {
  return DATABASE_URL ?? pathToFileURL(resolve(GUARD_DATA_DIR, "guard.db")).href;
}

/** `file:guard.db` is relative to the current folder. */
export function databasePathOf(url: string): string {
  return fileURLToPath(new URL(url, pathToFileURL(`${process.cwd()}/`)));
}
