// What each side did where the Guard settled a conflict, and what it made of the two.
import { LRUCache } from "lru-cache";
import { type ExcerptLine, nearestHunk, type ShownHunk, shownHunks } from "../../git/excerpts.js";
import type { GitDir } from "../../git/git-dir.js";
import { changesBetween } from "../../git/trees.js";
import type { Resolution, Verdict } from "../../model/verdict.js";

export interface SettledDiff {
  /** Those that lie so close in one file that they share a diff. */
  places: Resolution[];
  /** Each is a change from the merge-base. There is none where the clone lacks the commits. */
  changes?: Record<"target" | "head" | "merged", ExcerptLine[]>;
}

/** An open page asks again after every event. Object ids name their content, so one cache serves every repository. */
const remembered = new LRUCache<string, SettledDiff[]>({
  maxSize: 8 * 1024 ** 2,
  sizeCalculation: (diffs) => JSON.stringify(diffs).length,
});

export async function settledDiffs(dir: GitDir, verdict: Verdict, tree: string | undefined): Promise<SettledDiff[]> {
  const { base, target, head, resolved } = verdict;
  const undrawn = resolved.map((place) => ({ places: [place] }));
  if (resolved.length === 0 || base === null || tree === undefined) return undrawn;
  const key = [base, target, head, tree].join();
  const diffs = remembered.get(key) ?? (await diffsOf(dir, { base, target, head }, tree, resolved).catch(() => {}));
  if (diffs) remembered.set(key, diffs);
  return diffs ?? undrawn;
}

type Commits = Record<"base" | "target" | "head", string>;

async function diffsOf(dir: GitDir, commits: Commits, tree: string, resolved: Resolution[]): Promise<SettledDiff[]> {
  const diffs: SettledDiff[] = [];
  for (const path of new Set(resolved.map((place) => place.path))) {
    // Either side may have moved the file.
    const blobIn = async (commit: string): Promise<string> =>
      (await changesBetween(dir, commit, tree)).find(({ after }) => after?.path === path)?.before?.oid ??
      `${commit}:${path}`;
    const base = await blobIn(commits.base);
    const [target, head, merged] = await Promise.all([
      shownHunks(dir, base, await blobIn(commits.target)),
      shownHunks(dir, base, await blobIn(commits.head)),
      shownHunks(dir, base, `${tree}:${path}`),
    ]);
    const byHunk = new Map<ShownHunk | undefined, Resolution[]>();
    for (const place of resolved.filter((place) => place.path === path)) {
      const hunk = nearestHunk(merged, place.line);
      byHunk.set(hunk, [...(byHunk.get(hunk) ?? []), place]);
    }
    for (const [hunk, places] of byHunk) {
      const changes = hunk && { target: linesAt(hunk, target), head: linesAt(hunk, head), merged: hunk.lines };
      diffs.push({ places, changes });
    }
  }
  return diffs;
}

/** What one side did to the part of the base that the merged hunk covers, or else nearest to it. */
function linesAt({ before: { start, count } }: ShownHunk, side: ShownHunk[]): ExcerptLine[] {
  const within = side.filter(({ before }) => before.start <= start + count && start <= before.start + before.count);
  const hunks = within.length > 0 ? within : [nearestHunk(side, start, "before")];
  return hunks.flatMap((hunk) => hunk?.lines ?? []);
}
