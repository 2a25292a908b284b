import { hunksBetween, isChangedLine, lineAfter } from "../git/hunks.js";
import type { Change, Entry } from "../git/trees.js";
import type { Cause, Unchecked } from "../model/verdict.js";
import { causesOfLines, causesOfPaths, distinctCauses } from "./causes.js";
import type { Merge } from "./merge.js";
import { readTexts } from "./read-texts.js";

interface Version extends Entry {
  text: string;
}

/** A file that git made from both sides' edits, so that nobody has yet seen its content. */
export interface ContentMergedFile {
  path: string;
  merged: Version;
  target: Version;
  head: Version;
}

export async function contentMergedFiles(
  merge: Merge,
  isWanted: (path: string) => boolean,
): Promise<{ files: ContentMergedFile[]; unchecked: Unchecked[] }> {
  const paths = merge.contentMerged.filter((path) => isWanted(path) && !merge.isIgnored(path));
  if (paths.length === 0) return { files: [], unchecked: [] };

  const byPath = (changes: Change[]) => new Map(changes.map((change) => [change.after?.path, change]));
  const [landing, unseen] = [byPath(await merge.landingChanges()), byPath(await merge.unseenChanges())];
  const triples = paths.flatMap((path) => {
    const { before: target, after: merged } = landing.get(path) ?? {};
    const head = unseen.get(path)?.before;
    return merged && target && head ? [[merged, target, head]] : [];
  });
  const { textOf, unchecked } = await readTexts(merge, triples.flat());
  const files = triples.flatMap((entries) => {
    const [merged, target, head] = entries.map((entry) => {
      const text = textOf(entry);
      return text === undefined ? undefined : { ...entry, text };
    });
    return merged && target && head ? { path: merged.path, merged, target, head } : [];
  });
  return { files, unchecked };
}

/** Among these lines of the merged file, finds the branch's first, and the landings that wrote the others. */
export async function traceLines(
  merge: Merge,
  { merged, target, head }: ContentMergedFile,
  lines: number[],
): Promise<{ ownLine?: number; causes: Cause[] }> {
  const hunks = await hunksBetween(merge.git, merged.oid, target.oid);
  const causes: Cause[] = [];
  for (const line of lines.filter((line) => !isChangedLine(hunks, line))) {
    const onTarget = lineAfter(hunks, line);
    causes.push(...(await causesOfLines(merge, target.path, [onTarget, onTarget])));
  }
  return {
    ownLine: lines.find((line) => isChangedLine(hunks, line)),
    causes: causes.length > 0 ? distinctCauses(causes) : await causesOfPaths(merge, [target.path, head.path]),
  };
}
