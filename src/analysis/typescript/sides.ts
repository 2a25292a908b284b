import { type Change, isRegularFile, pathsOf } from "../../git/trees.js";
import type { Merge } from "../merge.js";
import { Blobs } from "../symbols/blobs.js";
import { type SymbolChange, symbolChanges } from "../symbols/compare.js";
import type { Difference } from "../symbols/difference.js";
import { remembered } from "../symbols/maps.js";
import { canAffectTypes, isConfig, isInstalled, isManifest, isScript, isTypeScript } from "./file-kinds.js";
import { checkingOptions } from "./options.js";
import type { Project } from "./projects.js";
import { scriptReader } from "./reader.js";
import { Snapshot } from "./snapshot.js";
import { type Interest, Tree } from "./tree.js";

/** A parent of the merge, and how the merged tree differs from it: by the other side's work. */
export interface Parent extends Difference {
  tree: Tree;
  fileChanges: Change[];
}

/** The three trees of a merge, read. */
export interface Sides {
  blobs: Blobs;
  merged: Tree;
  target: Parent;
  head: Parent;
  /** What the head did since the merge-base. */
  headWork: SymbolChange[];
}

export async function readSides(merge: Merge): Promise<Sides> {
  const [entries, ...diffs] = await Promise.all([
    merge.mergedFiles(),
    merge.landingChanges(),
    merge.unseenChanges(),
    merge.headChanges(),
  ]);
  const [landing = [], unseen = [], ofHead = []] = diffs.map((changes) => changes.flatMap(relevant));
  const blobs = new Blobs(merge.git, scriptReader);
  const files = entries.filter((entry) => isRegularFile(entry) && canAffectTypes(entry.path));
  // One batch for nearly all that will be read.
  const edited = [...landing, ...unseen, ...ofHead].flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const own = files.filter(
    ({ path }) =>
      !isInstalled(path) && !merge.isIgnored(path) && (isTypeScript(path) || isConfig(path) || isManifest(path)),
  );
  await blobs.load([...edited, ...own].map(({ oid }) => oid));

  const interest = { edited: [...landing, ...unseen].flatMap(pathsOf).filter(isScript), isIgnored: merge.isIgnored };
  const snapshot = new Snapshot(new Map(files.map(({ path, oid }) => [path, oid])), blobs);
  const merged = await Tree.read(snapshot, interest);
  return {
    blobs,
    merged,
    target: await parentOf(merged, landing, interest),
    head: await parentOf(merged, unseen, interest),
    headWork: symbolChanges(blobs, ofHead),
  };
}

/** A file that one side added is in one parent only. */
export function parentsWith(path: string, { target, head }: Sides): Parent[] {
  return [target, head].filter(({ tree, pathInParent }) => tree.outlines.has(pathInParent(path)));
}

function relevant(change: Change): Change[] {
  const [before, after] = [change.before, change.after].map((entry) =>
    entry && isRegularFile(entry) && canAffectTypes(entry.path) ? entry : undefined,
  );
  return before || after ? [{ before, after }] : [];
}

async function parentOf(merged: Tree, fileChanges: Change[], interest: Interest): Promise<Parent> {
  const { blobs } = merged.snapshot;
  const files = new Map(merged.snapshot.files);
  for (const { after } of fileChanges) if (after) files.delete(after.path);
  for (const { before } of fileChanges) if (before) files.set(before.path, before.oid);
  const snapshot = new Snapshot(files, blobs);
  const tree = await Tree.read(snapshot, interest);

  const earlierPaths = new Map(fileChanges.map(({ before, after }) => [after?.path, before?.path]));
  const pathInParent = (path: string) => earlierPaths.get(path) ?? path;
  return {
    tree,
    parent: tree.graph,
    fileChanges,
    changes: symbolChanges(blobs, fileChanges),
    pathInParent,
    isReconfigured: (path) => settingsOf(merged, path) !== settingsOf(tree, pathInParent(path)),
  };
}

const settingsByProject = new WeakMap<Project, string>();

function settingsOf(tree: Tree, path: string): string {
  const project = tree.checkerOf(path);
  if (!project) return "";
  const options = remembered(settingsByProject, project, () => JSON.stringify(checkingOptions(project)));
  return options + /(\.d)?\.\w+$/.exec(path)?.[0];
}
