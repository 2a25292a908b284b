import { type Change, isRegularFile, listFiles, pathsOf } from "../../git/trees.js";
import type { Merge } from "../merge.js";
import { Blobs } from "../symbols/blobs.js";
import { type SymbolChange, symbolChanges } from "../symbols/compare.js";
import { remembered } from "../symbols/maps.js";
import type { Difference } from "../symbols/marks.js";
import { canAffectTypes, isConfig, isInstalled, isManifest, isScript } from "./file-kinds.js";
import { Layout } from "./layout.js";
import { checkingOptions } from "./program.js";
import type { Project } from "./projects.js";
import { readOutline } from "./reader.js";
import { Snapshot } from "./snapshot.js";
import { Tree } from "./tree.js";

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
  /** What each side did since the merge-base. */
  targetWork: SymbolChange[];
  headWork: SymbolChange[];
}

export async function readSides(merge: Merge): Promise<Sides> {
  const [entries, ...diffs] = await Promise.all([
    listFiles(merge.git, merge.tree),
    merge.landingChanges(),
    merge.unseenChanges(),
    merge.targetChanges(),
    merge.headChanges(),
  ]);
  const [landing = [], unseen = [], ofTarget = [], ofHead = []] = diffs.map((changes) => changes.flatMap(relevant));
  const blobs = new Blobs(merge.git, readOutline);
  const files = entries.filter((entry) => isRegularFile(entry) && canAffectTypes(entry.path));
  const edited = [landing, unseen, ofTarget, ofHead].flat().flatMap(({ before, after }) => [before ?? [], after ?? []]);
  const known = files.filter(({ path }) => isManifest(path) || isConfig(path) || /\.tsx?$/.test(path));
  await blobs.load(
    [...edited.flat(), ...known.filter(({ path }) => isManifest(path) || !isInstalled(path))].map(({ oid }) => oid),
  );

  const scripts = [...landing, ...unseen].flatMap(pathsOf).filter(isScript);
  const snapshot = new Snapshot(new Map(files.map(({ path, oid }) => [path, oid])), blobs);
  const merged = await Tree.read(snapshot, await snapshot.withFiles(() => new Layout(snapshot)), scripts);
  return {
    blobs,
    merged,
    target: await parentOf(merged, landing, scripts),
    head: await parentOf(merged, unseen, scripts),
    targetWork: symbolChanges(blobs, ofTarget),
    headWork: symbolChanges(blobs, ofHead),
  };
}

function relevant(change: Change): Change[] {
  const [before, after] = [change.before, change.after].map((entry) =>
    entry && isRegularFile(entry) && canAffectTypes(entry.path) ? entry : undefined,
  );
  return before || after ? [{ before, after }] : [];
}

async function parentOf(merged: Tree, fileChanges: Change[], scripts: string[]): Promise<Parent> {
  const { blobs } = merged.snapshot;
  const files = new Map(merged.snapshot.files);
  for (const { after } of fileChanges) if (after) files.delete(after.path);
  for (const { before } of fileChanges) if (before) files.set(before.path, before.oid);
  const snapshot = new Snapshot(files, blobs);
  const keepsLayout = fileChanges.every(
    ({ before, after }) => before?.path === after?.path && isScript(after?.path ?? ""),
  );
  const layout = keepsLayout ? merged.layout : await snapshot.withFiles(() => new Layout(snapshot));
  const tree = await Tree.read(snapshot, layout, scripts);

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
