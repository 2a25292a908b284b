import * as say from "../../messages/findings/types.js";
import type { Unchecked } from "../../model/verdict.js";
import { FILE_LIMIT_BYTES } from "../symbols/blobs.js";
import { folderOf, foldersAbove } from "../symbols/folders.js";
import { nameOf } from "../symbols/names.js";
import type { Breakage } from "./blame.js";
import { isScript, isTypeScript } from "./file-kinds.js";
import type { Comparison } from "./new-errors.js";
import { isInWorkspace } from "./packages.js";
import type { Sides } from "./sides.js";
import type { Tree } from "./tree.js";

const ASSET = /\.(css|s[ac]ss|less|svg|png|jpe?g|woff2?|wasm)$/;

/** What the type check could not see. A config is worth a mention only where this merge has work for it. */
export function uncheckedIn(sides: Sides, { errors, uncovered }: Comparison): Unchecked[] {
  const { merged, target, head } = sides;
  const { snapshot, layout } = merged;
  const edited = [...target.fileChanges, ...head.fileChanges].flatMap(({ after }) => after?.path ?? []);
  const projects = new Set(edited.filter(isScript).map((path) => layout.projectOf(path)));
  const folders = new Set(edited.flatMap(foldersAbove));
  const isReported = (path: string) => errors.some((error) => error.path === path && error.isMissingModule);
  return [
    ...[...snapshot.files.keys()]
      .filter((path) => snapshot.isOversized(path))
      .map((path) => ({ path, reason: say.tooLarge(FILE_LIMIT_BYTES) })),
    ...layout.projects.flatMap((project) => {
      const { path, problem, files } = project;
      const isNeeded = projects.has(project) || (files.size === 0 && folders.has(folderOf(path)));
      return problem !== undefined && isNeeded ? { path, reason: say.unreadableConfig(problem) } : [];
    }),
    ...layout.packages.unreadable
      .filter((path) => folders.has(folderOf(path)))
      .map((path) => ({ path, reason: say.unreadableManifest() })),
    ...[...new Set(edited)].filter((path) => !isReported(path)).flatMap((path) => unfollowedImports(merged, path)),
    ...uncovered.filter(isTypeScript).map((path) => ({ path, reason: say.inNoProject() })),
    ...uncovered
      .filter((path) => !isTypeScript(path) && importsAny(merged, path, edited.filter(isTypeScript)))
      .map((path) => ({ path, reason: say.untypedImporter() })),
  ];
}

export function unjudgedUses({ errors, change }: Breakage): Unchecked[] {
  return change ? errors.map(({ path }) => ({ path, reason: say.typeFromPackage(nameOf(change)) })) : [];
}

function importsAny(tree: Tree, path: string, files: string[]): boolean {
  return tree.modulesOf(path).some((module) => files.includes(tree.resolve(path, module) ?? ""));
}

function unfollowedImports(tree: Tree, path: string): Unchecked[] {
  const { layout } = tree;
  const modules = tree
    .modulesOf(path)
    .filter((module) => layout.resolve(path, module) === undefined && !ASSET.test(module))
    .filter((module) => isInWorkspace(layout.packages, path, module));
  return modules.length > 0 ? [{ path, reason: say.sourceNotFound(modules) }] : [];
}
