import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Refusal, Repository } from "../state/model.js";
import { fullRef } from "./history.js";

/** Declines matching pushes in a real hook, so that clients see git's own words. Returns what lifts it. */
export function refusePushes(repository: Repository, options: Refusal): () => void {
  const refusal = { ...options };
  repository.refusals.add(refusal);
  writeHook(repository);
  return () => {
    repository.refusals.delete(refusal);
    writeHook(repository);
  };
}

function writeHook({ gitDir, refusals }: Repository): void {
  const hook = join(gitDir, "hooks", "pre-receive");
  if (refusals.size === 0) {
    rmSync(hook, { force: true });
    return;
  }
  const lines = ["#!/bin/sh", "status=0", "while read -r old new ref; do", ...[...refusals].map(clause), "done"];
  mkdirSync(join(gitDir, "hooks"), { recursive: true });
  // Renamed into place, since a push may be running the old script.
  writeFileSync(`${hook}.new`, [...lines, 'exit "$status"', ""].join("\n"), { mode: 0o755 });
  renameSync(`${hook}.new`, hook);
}

function clause({ ref, reason, holdingPath }: Refusal): string {
  const holds = holdingPath === undefined ? "" : ` && git cat-file -e "$new":${quote(holdingPath)} 2>/dev/null`;
  return `  if [ "$ref" = ${quote(fullRef(ref))} ]${holds}; then printf '%s\\n' ${quote(reason)} >&2; status=1; fi`;
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
