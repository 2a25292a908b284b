import { type Change, isRegularFile, pathsOf } from "../../git/trees.js";
import type { Merge } from "../merge.js";
import { Blobs } from "../symbols/blobs.js";
import { type SymbolChange, symbolChanges } from "../symbols/compare.js";
import type { Difference } from "../symbols/difference.js";
import { remembered } from "../symbols/maps.js";
import { DependencyChanges } from "./dependencies/changes.js";
import { Installation, type PackageSource } from "./dependencies/installation.js";
import { canAffectTypes, isIgnoreFile, isInstalled, isScript, isSetUp, isTypeScript } from "./file-kinds.js";
import { checkingOptions } from "./options.js";
import type { Project } from "./projects.js";
import { scriptReader } from "./reader.js";
import { Snapshot } from "./snapshot.js";
import { Tree } from "./tree.js";

/** A parent of the merge, and how the merged tree differs from it: by the other side's work. */
export interface Parent extends Difference {
  tree: Tree;
  fileChanges: Change[];
  /** Missing where the two have the same packages and schemas. */
  dependencies?: DependencyChanges;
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
  const files = entries.filter(
    (entry) => isRegularFile(entry) && (canAffectTypes(entry.path) || isIgnoreFile(entry.path)),
  );
  // One batch for nearly all that will be read.
  const edited = [...landing, ...unseen, ...ofHead].flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const own = files.filter(
    ({ path }) =>
      !isInstalled(path) && (isSetUp(path) || isIgnoreFile(path) || (isTypeScript(path) && !merge.isIgnored(path))),
  );
  await blobs.load([...edited, ...own].map(({ oid }) => oid));

  const interest = { edited: [...landing, ...unseen].flatMap(pathsOf).filter(isScript), isIgnored: merge.isIgnored };
  const snapshot = new Snapshot(new Map(files.map(({ path, oid }) => [path, oid])), blobs);
  const [ofTarget, ofBranch] = [before(snapshot, landing), before(snapshot, unseen)];
  const source = sourceOf(merge);
  const forkTarget = merge.packageAccess?.isFork ? new Installation(ofTarget, source) : undefined;
  const read = (one: Snapshot) => Tree.read(one, new Installation(one, source && { ...source, forkTarget }), interest);
  const merged = await read(snapshot);
  return {
    blobs,
    merged,
    target: parentOf(merged, await read(ofTarget), landing),
    head: parentOf(merged, unseen.length > 0 ? await read(ofBranch) : merged, unseen),
    headWork: symbolChanges(blobs, ofHead),
  };
}

/** A file that one side added is in one parent only. */
export function parentsWith(path: string, { target, head }: Sides): Parent[] {
  return [target, head].filter(({ tree, pathInParent }) => tree.outlines.has(pathInParent(path)));
}

/** The files of the merged tree that the other side added or changed. */
export function editedSince({ fileChanges }: Parent): string[] {
  return fileChanges.flatMap(({ after }) => after?.path ?? []);
}

function relevant(change: Change): Change[] {
  const [before, after] = [change.before, change.after].map((entry) =>
    entry && isRegularFile(entry) && canAffectTypes(entry.path) ? entry : undefined,
  );
  return before || after ? [{ before, after }] : [];
}

function sourceOf({ settings, supply, packageAccess }: Merge): PackageSource | undefined {
  return settings.dependency_types && supply ? { ...supply, checkouts: packageAccess?.checkouts } : undefined;
}

function before(merged: Snapshot, changes: Change[]): Snapshot {
  const files = new Map(merged.files);
  for (const { after } of changes) if (after) files.delete(after.path);
  for (const { before } of changes) if (before) files.set(before.path, before.oid);
  return new Snapshot(files, merged.blobs);
}

function parentOf(merged: Tree, tree: Tree, fileChanges: Change[]): Parent {
  const { blobs } = merged.snapshot;
  const dependencies = fileChanges.flatMap(pathsOf).some(isSetUp) ? new DependencyChanges(merged, tree) : undefined;
  const earlierPaths = new Map(fileChanges.map(({ before, after }) => [after?.path, before?.path]));
  const pathInParent = (path: string) => earlierPaths.get(path) ?? path;
  return {
    tree,
    parent: tree.graph,
    fileChanges,
    changes: symbolChanges(blobs, fileChanges),
    pathInParent,
    dependencies,
    isReconfigured: (path) => settingsOf(merged, path) !== settingsOf(tree, pathInParent(path)),
    hasOtherPackages(path, module) {
      if (!dependencies) return false;
      if (module !== undefined) return dependencies.ofImport(path, module) !== undefined;
      const project = merged.checkerOf(path);
      return project !== undefined && dependencies.ofGlobals(project).length > 0;
    },
  };
}

const settingsByProject = new WeakMap<Project, string>();

function settingsOf(tree: Tree, path: string): string {
  const project = tree.checkerOf(path);
  if (!project) return "";
  const options = remembered(settingsByProject, project, () => JSON.stringify(checkingOptions(project)));
  return options + /(\.d)?\.\w+$/.exec(path)?.[0];
}
