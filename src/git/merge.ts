import { attributesFolder, folderWithoutAttributes } from "./attributes.js";
import { type GitDir, git, gitFields } from "./git-dir.js";
import { GitError } from "./run.js";

export interface Conflict {
  /** git's own name for it: `contents`, `binary`, `modify/delete`, `rename/rename` and so on. */
  kind: string;
  paths: string[];
  message: string;
}

export interface MergeResult {
  /** With conflicts, its files hold git's markers. */
  tree: string;
  conflicts: Conflict[];
  /** The files that both sides edited, and that git merged line by line. */
  contentMerged: string[];
}

/** A three-way merge with no checkout and no index. The commits must share history. */
export async function mergeCommits(
  dir: GitDir,
  target: string,
  head: string,
  attributesOf = target,
): Promise<MergeResult> {
  const plain = await folderWithoutAttributes(dir);
  const result = await mergeIn(plain, dir, target, head);
  // Attributes matter only for a file that both sides edited, and most merges have none.
  if (result.conflicts.length + result.contentMerged.length === 0) return result;
  const folder = await attributesFolder(dir, attributesOf);
  return folder === plain ? result : mergeIn(folder, dir, target, head);
}

/** The same merge with the base's lines in each conflict, and each conflicted file's blobs: base, target and head. */
export async function conflictStages(
  dir: GitDir,
  target: string,
  head: string,
  attributesOf = target,
): Promise<{ tree: string; stages: Map<string, (string | undefined)[]> }> {
  const cwd = await attributesFolder(dir, attributesOf);
  const options = { cwd, env: { GIT_WORK_TREE: cwd }, config: { "merge.conflictStyle": "diff3" }, allowExit: [1] };
  const args = ["merge-tree", "--write-tree", "-z", "--no-messages", target, head];
  const [tree = "", ...fields] = await gitFields(dir, args, options);
  const stages = new Map<string, (string | undefined)[]>();
  for (const field of fields) {
    const [, oid, stage, path = ""] = /^\d+ (\w+) (\d)\t(.*)$/s.exec(field) ?? [];
    stages.set(path, Object.assign(stages.get(path) ?? [], { [Number(stage) - 1]: oid }));
  }
  return { tree, stages };
}

async function mergeIn(cwd: string, dir: GitDir, target: string, head: string): Promise<MergeResult> {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--messages", target, head];
  const { code, stdout, stderr } = await git(dir, args, { cwd, env: { GIT_WORK_TREE: cwd }, allowExit: [1] });
  const [tree = "", ...fields] = stdout.toString().split("\0");
  // git exits 1 for a bad ref too, so require a tree id.
  if (!/^[0-9a-f]{40,}$/.test(tree)) throw GitError.of(args, stderr);

  const endOfPaths = fields.indexOf("");
  const notes = parseNotes(fields.slice(endOfPaths + 1));
  const conflicts = notes.flatMap((note) => {
    const kind = /^CONFLICT ?\((.+)\)$/.exec(note.kind)?.[1];
    return kind === undefined ? [] : { ...note, kind };
  });
  // The exit code is the authority: a conflict that git describes in some new way must still stop the merge.
  if (code === 1 && conflicts.length === 0) {
    conflicts.push({ kind: "other", paths: fields.slice(0, endOfPaths), message: "git cannot merge it." });
  }
  const contentMerged = notes.filter((note) => note.kind === "Auto-merging").flatMap((note) => note.paths);
  return { tree, conflicts: code === 1 ? conflicts : [], contentMerged };
}

/** Each note is a count, that many paths, a kind and a message. */
function parseNotes(fields: string[]): Conflict[] {
  const notes: Conflict[] = [];
  for (let at = 0; /^\d+$/.test(fields[at] ?? ""); ) {
    const end = at + 1 + Number(fields[at]);
    notes.push({ paths: fields.slice(at + 1, end), kind: fields[end] ?? "", message: fields[end + 1]?.trim() ?? "" });
    at = end + 2;
  }
  return notes;
}
