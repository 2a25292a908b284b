import type { UpdateReport } from "../../model/update-report.js";
import type { Cleanup, CleanupAfterLanding, Kept, KeptFolder } from "../../model/worktree/cleanup.js";
import type { ListedWorktree } from "../../model/worktree/listing.js";
import type { Base, Manifest } from "../../model/worktree/manifest.js";
import { verdictInTerminal } from "../terminal.js";
import { code, listed, printable, shellWord, shortId } from "../text.js";
import { halfDone } from "./blockers.js";
import { processesOf, sizeInWords } from "./phrases.js";
import { setUpAdvice } from "./set-up.js";

const IGNORED_SHOWN = 50;

const SOURCES: Record<Base["source"], string> = {
  fetched: "just fetched",
  local: "the local branch",
  stale: "which may be stale: the fetch failed",
  adopted: "where the branch left it",
};

export function manifestInTerminal(verb: "Created" | "Adopted" | "Rebased", manifest: Manifest): string {
  const { branch, base, path, rebase, remote, continues } = manifest;
  const start =
    verb === "Created" && remote && continues
      ? `from ${code(`${remote.name}/${branch}`)} at ${shortId(continues)}, which has commits that ${code(base.branch)} lacks`
      : `on ${code(base.branch)} at ${shortId(base.commit)} (${SOURCES[base.source]})`;
  return joined([
    `${verb} ${code(branch)} ${start}.`,
    ...(verb === "Rebased" && rebase ? [`Its head before was ${shortId(rebase.from)}.`] : []),
    ...rescueLines(manifest),
    path,
  ]);
}

export function setUpInTerminal({ setUp, port, path }: Manifest): string {
  return joined([...(setUp === "done" ? [`The worktree is set up, and its GUARD_PORT is ${port}.`] : []), path]);
}

export function afterLandingInTerminal({ path, reason, kept, keptFolders = [] }: CleanupAfterLanding): string {
  if (reason !== undefined) return `The worktree stays. ${reason}`;
  return joined([`Removed the worktree ${code(path)}.`, ...(kept ? keptLines(kept, keptFolders) : [])]);
}

export function listInTerminal(worktrees: ListedWorktree[], kept: KeptFolder[]): string {
  if (kept.length === 0) return worktreeTable(worktrees);
  const total = sizeInWords(kept.reduce((sum, { bytes }) => sum + bytes, 0));
  const rows = kept.map(({ path, bytes }) => `${sizeInWords(bytes).padStart(10)}  ${path}`);
  const heading = `Kept from removed worktrees: ${total}. To drop a folder, delete it with \`rm -rf\`.`;
  return `${worktreeTable(worktrees)}\n\n${joined([heading, ...rows])}`;
}

function worktreeTable(worktrees: ListedWorktree[]): string {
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
  const advice = state === "ready" && manifest && setUpAdvice(manifest);
  if (advice) return [advice];
  return ["ready", "unmanaged"].includes(state)
    ? []
    : ["`worktree cleanup --dry-run` with this branch says what is wrong."];
}

export function cleanupInTerminal(cleanup: Cleanup): string {
  const { branch, path, removed, blockers, bypassed, kept, savedRefs, keptFolders } = cleanup;
  const verb = removed ? "Removed" : blockers.length > 0 ? "Cannot remove" : "Would remove";
  const canForce = blockers.length > 0 && blockers.every(({ overridable }) => overridable);
  const fate = removed ? "Deleted, as copies or a tool's own files" : "Would delete, as copies or a tool's own files";
  const deleted = deletedBy(cleanup);
  const overridden = bypassed.map((blocker) => blocker.code);
  return joined([
    `${verb} ${code(path)}.${blockers.length === 0 ? ` The branch ${code(branch)} is kept.` : ""}`,
    ...blockers.map((blocker) => `  ${blocker.code}: ${blocker.message}`),
    ...(overridden.length > 0 ? [`  Overridden: ${listed(overridden, 10)}`] : []),
    ...(deleted.length > 0 ? [`  ${fate}: ${listed(deleted, IGNORED_SHOWN)}`] : []),
    ...[...rescueLines({ savedRefs, keptFolders: [] }), ...keptLines(kept, keptFolders)].map((line) => `  ${line}`),
    ...(canForce ? ["  `--force --reason <text>` overrides this, and saves uncommitted work to a ref first."] : []),
  ]);
}

function deletedBy({ ignored, kept, keptFolders }: Cleanup): string[] {
  const isWholeFolderKept = keptFolders.length > 0 && kept.paths.length === 0;
  const keptWhole = new Set(kept.paths.flatMap((path) => [path, `${path}/`]));
  const isPartlyKept = (entry: string) => entry.endsWith("/") && kept.paths.some((path) => path.startsWith(entry));
  // git lists each file of a folder that ignores itself.
  const selfIgnoring = ignored.flatMap((entry) => /^(.+\/)\.gitignore$/.exec(entry)?.[1] ?? []);
  const entries = (isWholeFolderKept ? [] : ignored)
    .filter((entry) => !keptWhole.has(entry))
    .map((entry) => selfIgnoring.find((folder) => entry.startsWith(folder)) ?? entry);
  return [...new Set(entries)].map((entry) => (isPartlyKept(entry) ? `the rest of ${code(entry)}` : code(entry)));
}

export function candidatesInTerminal(candidates: Cleanup[]): string {
  if (candidates.length === 0) return "No unclaimed worktrees.";
  const sections = candidates.map((cleanup) => `${printable(cleanup.branch)}\n${cleanupInTerminal(cleanup)}`);
  return [...sections, "Nothing was removed. Name a branch to remove its worktree."].join("\n\n");
}

/** With no `folders`, nothing has been moved yet. */
function keptLines({ paths, bytes }: Kept, folders: string[]): string[] {
  const what =
    paths.length > 0
      ? `ignored files that may exist nowhere else: ${listed(paths.map(code), 10)}`
      : "files that no ref could hold";
  if (folders.length === 0) return paths.length > 0 ? [`Would keep ${sizeInWords(bytes)} of ${what}.`] : [];
  return [
    `Kept ${sizeInWords(bytes)} of ${what}.`,
    `They are in ${listed(folders.map(code))}. To drop them, run ${code(`rm -rf ${folders.map(shellWord).join(" ")}`)}.`,
  ];
}

function rescueLines({ savedRefs, keptFolders }: Pick<Manifest, "savedRefs" | "keptFolders">): string[] {
  return [
    ...savedRefs.map((ref) => `Work is saved in ${code(ref)}.`),
    ...keptFolders.map((folder) => `Files were kept in ${code(folder)}.`),
  ];
}

function joined(lines: string[]): string {
  return lines.map(printable).join("\n");
}

export function updateInTerminal({ outcome, branch, target, head, verdict, reason }: UpdateReport): string {
  const [own, theirs] = [code(branch), code(target)];
  return {
    current: `${own} already holds the tip of ${theirs}.`,
    updated: `${verdictInTerminal(verdict)}\n\nMerged ${theirs} into ${own}, which is now at ${shortId(head)}.`,
    conflict: `${verdictInTerminal(verdict)}\n\n${own} was not changed.`,
    refused: `${own} was not changed. ${reason}`,
  }[outcome];
}
