import type { Cleanup } from "../../model/worktree/cleanup.js";
import type { ListedWorktree } from "../../model/worktree/listing.js";
import type { Base, Manifest } from "../../model/worktree/manifest.js";
import { code, listed, printable, shortId } from "../text.js";
import { halfDone } from "./blockers.js";
import { processesOf } from "./phrases.js";

const IGNORED_SHOWN = 50;

const SOURCES: Record<Base["source"], string> = {
  fetched: "just fetched",
  local: "the local branch",
  stale: "which may be stale: the fetch failed",
  adopted: "where the branch left it",
};

export function manifestInTerminal(verb: "Created" | "Adopted" | "Rebased", manifest: Manifest): string {
  const { branch, base, path, rebase } = manifest;
  return joined([
    `${verb} ${code(branch)} on ${code(base.branch)} at ${shortId(base.commit)} (${SOURCES[base.source]}).`,
    ...(verb === "Rebased" && rebase ? [`Its head before was ${shortId(rebase.from)}.`] : []),
    ...rescueLines(manifest),
    path,
  ]);
}

export function tidyingInTerminal({ path, reason }: { path: string; reason?: string }): string {
  return reason === undefined ? `Removed the worktree ${code(path)}.` : `The worktree stays. ${reason}`;
}

export function listInTerminal(worktrees: ListedWorktree[]): string {
  if (worktrees.length === 0) return "No worktrees. Make one with `integration-guard worktree create <branch>`.";
  const rows = worktrees.map((worktree) => ({
    ...worktree,
    name: worktree.branch ?? "(detached)",
    shown: worktree.claims.some(({ purpose }) => purpose === "run") ? "running" : worktree.state,
  }));
  const width = (texts: string[]) => Math.max(...texts.map((text) => text.length));
  const [names, states] = [width(rows.map(({ name }) => name)), width(rows.map(({ shown }) => shown))];
  return joined(
    rows.flatMap((row) => [
      `${row.name.padEnd(names)}  ${row.shown.padEnd(states)}  ${row.path}`,
      ...notesOn(row).map((note) => `  ${note}`),
    ]),
  );
}

function notesOn({ state, manifest, claims }: ListedWorktree): string[] {
  if (claims.length > 0) return claims.map((claim) => `Claimed by \`${claim.purpose}\`, ${processesOf(claim)}.`);
  if (state === "removed") return manifest ? rescueLines(manifest) : [];
  if (manifest && manifest.stage !== "ready") return [halfDone(manifest)];
  return ["ready", "unmanaged"].includes(state)
    ? []
    : ["`worktree cleanup --dry-run` with this branch says what is wrong."];
}

export function cleanupInTerminal(cleanup: Cleanup): string {
  const { branch, path, removed, blockers, bypassed, ignored } = cleanup;
  const verb = removed ? "Removed" : blockers.length > 0 ? "Cannot remove" : "Would remove";
  const canForce = blockers.length > 0 && blockers.every(({ overridable }) => overridable);
  const fate = removed ? "Ignored files that went with it" : "Ignored files that would be deleted";
  return joined([
    `${verb} ${code(path)}.${blockers.length === 0 ? ` The branch ${code(branch)} is kept.` : ""}`,
    ...blockers.map((blocker) => `  ${blocker.code}: ${blocker.message}`),
    ...(bypassed.length > 0
      ? [
          `  Overridden: ${listed(
            bypassed.map((blocker) => blocker.code),
            10,
          )}`,
        ]
      : []),
    ...(ignored.length > 0 ? [`  ${fate}: ${listed(ignored.map(code), IGNORED_SHOWN)}`] : []),
    ...rescueLines(cleanup).map((line) => `  ${line}`),
    ...(canForce ? ["  `--force --reason <text>` overrides this, and saves uncommitted work to a ref first."] : []),
  ]);
}

export function candidatesInTerminal(candidates: Cleanup[]): string {
  if (candidates.length === 0) return "No unclaimed worktrees.";
  const sections = candidates.map((cleanup) => `${printable(cleanup.branch)}\n${cleanupInTerminal(cleanup)}`);
  return [...sections, "Nothing was removed. Name a branch to remove its worktree."].join("\n\n");
}

function rescueLines({ savedRefs, keptFolders }: Pick<Manifest, "savedRefs" | "keptFolders">): string[] {
  return [
    ...savedRefs.map((ref) => `Work is saved in ${code(ref)}.`),
    ...keptFolders.map((folder) => `Files that no ref could hold are kept in ${code(folder)}.`),
  ];
}

function joined(lines: string[]): string {
  return lines.map(printable).join("\n");
}
