// git merges first. What it leaves in conflict goes to the resolvers, file by file.
import { isUtf8 } from "node:buffer";
import type { GitDir } from "../../git/git-dir.js";
import { conflictStages, type MergeResult, mergeCommits } from "../../git/merge.js";
import { blobSizes, readBlobs } from "../../git/objects.js";
import { withTexts } from "../../git/overlay.js";
import { attributeValues, markedGenerated } from "../../git/search.js";
import { isRegularFile, listFiles } from "../../git/trees.js";
import type { Settings } from "../../model/settings.js";
import type { Resolution } from "../../model/verdict.js";
import { narrowedSides } from "../conflict-regions.js";
import { mapSides } from "./entries.js";
import { type ConflictedText, resolveFile } from "./resolve-file.js";

const MOST_FILES = 100;
const MOST_BYTES = 5 * 1024 ** 2;
const MOST_TOTAL_BYTES = 64 * 1024 ** 2;

/** `tree` holds the settled files, and `conflicts` are those that remain. */
export interface SettledMerge extends MergeResult {
  resolved: Resolution[];
  /** For each path that remains in conflict, the kind of conflict. */
  declined: Map<string, string>;
}

export interface Pair {
  target: string;
  head: string;
  /** The commit whose attributes hold. By default, the target. */
  attributesOf?: string;
  /** The only paths that are worth settling. By default, all. */
  only?: string[];
}

/** The result depends on the commits alone, so a preview, a landing and a replay agree. */
export async function mergeAndSettle(git: GitDir, pair: Pair, resolve: Settings["resolve"]): Promise<SettledMerge> {
  const merge = await mergeCommits(git, pair.target, pair.head, pair.attributesOf);
  const declined = new Map<string, string>();
  if (merge.conflicts.length === 0 || resolve === "off") return { ...merge, resolved: [], declined };

  for (const { kind, paths } of merge.conflicts) {
    if (kind !== "contents")
      for (const path of paths)
        declined.set(path, kind === "binary" ? "a binary file" : "a file that was deleted or moved");
  }
  const paths = [...new Set(merge.conflicts.flatMap((conflict) => conflict.paths))].filter(
    (path) => !declined.has(path),
  );
  for (const path of await unmergeable(git, pair, paths)) declined.set(path, "a path that attributes mark");
  const wanted = paths.filter((path) => !declined.has(path) && (pair.only?.includes(path) ?? true));
  for (const path of wanted) declined.set(path, "a file that both added, or that is too large or not UTF-8");

  const texts = new Map<string, string>();
  const resolved: Resolution[] = [];
  for (const file of await conflictedTexts(git, pair, wanted)) {
    const outcome = await resolveFile(file);
    if ("declined" in outcome) declined.set(file.path, outcome.declined);
    else {
      declined.delete(file.path);
      texts.set(file.path, outcome.text);
      resolved.push(...outcome.resolved);
    }
  }
  const conflicts = merge.conflicts.filter(({ paths }) => !texts.has(paths[0] ?? ""));
  return { ...merge, tree: await withTexts(git, merge.tree, texts), conflicts, resolved, declined };
}

/** A merge driver of the repository's own is never run, and no resolver stands in for it. */
async function unmergeable(git: GitDir, { target, attributesOf = target }: Pair, paths: string[]): Promise<string[]> {
  const drivers = await attributeValues(git, attributesOf, paths, "merge");
  const generated = await markedGenerated(git, attributesOf, paths);
  // Lock files are often marked as generated, only to fold them away in reviews.
  const isGenerated = (path: string) => generated.includes(path) && !/lock\b/.test(path);
  return paths.filter((path) => isGenerated(path) || !["set", "text"].includes(drivers.get(path) ?? "set"));
}

/** Those of `paths` that are text in the base and on both sides, within the limits. */
export async function conflictedTexts(git: GitDir, pair: Pair, paths: string[]): Promise<Required<ConflictedText>[]> {
  if (paths.length === 0 || paths.length > MOST_FILES) return [];
  const { tree, stages } = await conflictStages(git, pair.target, pair.head, pair.attributesOf);
  const files = (await listFiles(git, tree, paths)).filter(isRegularFile).flatMap(({ path, oid }) => {
    const [base, target, head] = stages.get(path) ?? [];
    return base && target && head
      ? { path, marked: oid, sides: { base, target, head }, oids: [oid, base, target, head] }
      : [];
  });
  const allOids = files.flatMap(({ oids }) => oids);
  const sizes = await blobSizes(git, allOids);
  const small = files.filter(({ oids }) => oids.every((oid) => (sizes.get(oid) ?? 0) <= MOST_BYTES));
  const oids = small.flatMap((file) => file.oids);
  if (oids.reduce((sum, oid) => sum + (sizes.get(oid) ?? 0), 0) > MOST_TOTAL_BYTES) return [];

  const blobs = await readBlobs(git, oids);
  const textOf = (oid: string) => blobs.get(oid)?.toString() ?? "";
  return small.flatMap(({ path, marked, ...file }) => {
    if (!file.oids.every((oid) => isUtf8(blobs.get(oid) ?? Buffer.of()))) return [];
    const sides = mapSides(file.sides, textOf);
    const narrowed = narrowedSides(textOf(marked), pair.head, sides);
    return narrowed ? { path, sides, narrowed } : [];
  });
}
