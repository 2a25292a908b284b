import { LRUCache } from "lru-cache";
import { digest } from "../symbols/facet.js";
import { grouped, remembered } from "../symbols/maps.js";
import { bundledDiagnostics } from "./bundled-checker.js";
import { type CompileError, type Diagnostic, placed } from "./errors.js";
import { isTypeScript } from "./file-kinds.js";
import { nativeDiagnostics } from "./native-checker.js";
import { isNativeAvailable } from "./native-process.js";
import { hasRetiredOption } from "./options.js";
import type { Project } from "./projects.js";
import type { Tree } from "./tree.js";

/**
 * `imports`: the files, what they import and the project's own globals, which is quick. `project`: every file of the
 * project as well, since a package that any of them loads may add globals.
 */
export type ProgramScope = "imports" | "project";

const found = new WeakMap<Tree, Map<string, CompileError[]>>();
/** An analysis starts again after each round of fetching, and every card asks about the same target. */
const earlierRuns = new LRUCache<string, Diagnostic[]>({
  maxSize: 8e6,
  sizeCalculation: (diagnostics) => JSON.stringify(diagnostics).length + 200,
});

/** Every error in some files of one tree. Each file has one compiler: the native one wherever it can take it. */
export function errorsIn(tree: Tree, paths: string[], scope: ProgramScope): CompileError[] {
  const known = remembered(found, tree, () => new Map<string, CompileError[]>());
  const keyOf = (path: string) => `${scope} ${path}`;
  const asked = paths.filter((path) => tree.outlines.has(path) && !known.has(keyOf(path)));
  for (const [project, files] of grouped(asked, (path) => tree.checkerOf(path))) {
    if (!project) continue;
    for (const [isNative, some] of grouped(files, (path) => canRunNatively(project, path))) {
      const diagnostics = compile(tree, project, some, scope, isNative);
      // The other projects are still read, so that all their packages are fetched in one round.
      if (tree.installation.isWaiting) continue;
      const errors = diagnostics.map((one) => placed(tree, one));
      const byPath = grouped(errors, ({ path }) => path);
      for (const path of some) known.set(keyOf(path), byPath.get(path) ?? []);
    }
  }
  tree.installation.requireFetched();
  return paths.flatMap((path) => known.get(keyOf(path)) ?? []);
}

function compile(tree: Tree, project: Project, paths: string[], scope: ProgramScope, isNative: boolean): Diagnostic[] {
  const key = tree.id + digest(JSON.stringify([project.path, paths, scope]));
  const diagnostics =
    earlierRuns.get(key) ??
    (isNative ? nativeDiagnostics : bundledDiagnostics)(tree, project, rootsOf(tree, project, paths, scope), paths);
  if (tree.installation.isComplete) earlierRuns.set(key, diagnostics);
  return diagnostics;
}

export function rootsOf(tree: Tree, project: Project, paths: string[], scope: ProgramScope): string[] {
  const others = scope === "project" ? [...project.files].filter((path) => tree.outlines.has(path)) : [];
  return [...new Set([...tree.ambientFilesOf(project), ...others, ...paths])];
}

/** The native compiler has other rules for JavaScript than the versions that projects run. */
function canRunNatively(project: Project, path: string): boolean {
  return isTypeScript(path) && !hasRetiredOption(project) && isNativeAvailable();
}
