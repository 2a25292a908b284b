import type { Claim } from "../../model/worktree/claim.js";
import { code, listed, plural, shellWord } from "../text.js";

export function worktreeCommand(...words: string[]): string {
  return code(["integration-guard worktree", ...words.map(shellWord)].join(" "));
}

export function gitCommand(...words: string[]): string {
  return code(["git", ...words.map(shellWord)].join(" "));
}

export function someOf(paths: string[]): string {
  return listed(paths.map(code), 5);
}

export function processesOf({ processes }: Claim): string {
  return `process ${listed(processes.map(({ pid }) => String(pid)))}`;
}

export function sizeInWords(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
  return power === 0 ? plural(bytes, "byte") : `${(bytes / 1000 ** power).toFixed(1)} ${"kMG"[power - 1]}B`;
}
