import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { UserRepository } from "./user-repository.js";

/** The top of the checkout that a command was given in, and that of the primary one. A bare repository has neither. */
export function checkoutFolders({ path, commonDir }: UserRepository): string[] {
  let own = resolve(path);
  while (!existsSync(join(own, ".git")) && own !== commonDir && own !== dirname(own)) own = dirname(own);
  const primary = basename(commonDir) === ".git" ? [dirname(commonDir)] : [];
  return [...new Set([...(existsSync(join(own, ".git")) ? [own] : []), ...primary])];
}
