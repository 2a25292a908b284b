import type { GitDir } from "../../git/git-dir.js";
import { commitsNotOn } from "../../git/history.js";
import { filesHeadedBy, markedGenerated } from "../../git/search.js";
import { changesBetween, pathsOf } from "../../git/trees.js";
import { isGeneratedPath } from "../../model/generated-paths.js";
import { ignoredBy } from "../../model/ignore-entry.js";
import type { Footprint } from "../../model/work.js";
import { hasOutline } from "../symbols/readers.js";
import { editedRegions } from "./regions.js";

const MOST_FILES = 3000;
const GENERATED_HEADER = { pattern: "@generated|DO NOT EDIT|[Aa]uto-?generated", lines: 5 };

export interface Diff {
  base: string;
  head: string;
  /** The target's tip, whose attributes say what is generated. */
  tip: string;
  ignore: string[];
}

/** It needs no compiler, so `symbols` stays null wherever there may be some. */
export async function touchedFiles(git: GitDir, { base, head, tip, ignore }: Diff): Promise<Footprint> {
  const isIgnored = ignoredBy(ignore);
  const changes = await changesBetween(git, base, head);
  const changed = changes.flatMap(pathsOf);
  const kept = changed.filter((path) => !isGeneratedPath(path) && !isIgnored(path)).slice(0, MOST_FILES);
  const marked = await Promise.all([markedGenerated(git, tip, kept), filesHeadedBy(git, head, kept, GENERATED_HEADER)]);
  const generated = new Set(marked.flat());
  const files = kept.filter((path) => !generated.has(path));
  const unread = files.filter((path) => !hasOutline(path));
  const isListed = new Set(files);
  const listed = changes.filter(({ after }) => after && isListed.has(after.path));
  const [regions, commits] = await Promise.all([
    editedRegions(git, base, head, listed),
    commitsNotOn(git, base, [head]),
  ]);
  const roots = [...commits].flatMap(([commit, parents]) =>
    parents.some((parent) => commits.has(parent)) ? [] : commit,
  );
  return { base, head, files, regions, roots, symbols: unread.length < files.length ? null : [], unread, ignore };
}
