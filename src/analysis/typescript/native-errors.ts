import { posix } from "node:path";
import { ts } from "ts-morph";
import { createFileSystemFromSnapshot, createFileSystemLayer, createFileSystemWithLib } from "typescript-native/fs";
import {
  type API,
  type Diagnostic,
  DiagnosticCategory,
  ModuleDetectionKind,
  type ModuleResolutionEntry,
  type RawCompilerOptions,
  type Snapshot,
} from "typescript-native/sync";
import { grouped } from "../symbols/maps.js";
import { errorAt, type PlacedError } from "./errors.js";
import { isManifest } from "./file-kinds.js";
import { nativeFolder } from "./native-process.js";
import { checkingOptions } from "./options.js";
import { rootsOf } from "./program.js";
import type { Project } from "./projects.js";
import { fileNameOf, pathOf } from "./snapshot.js";
import { STAND_INS } from "./stand-ins.js";
import type { Tree } from "./tree.js";

export interface NativeError extends PlacedError {
  /** The last link of its chain of messages. */
  reason: { code: number; text: string };
}

/** Finds every error in whole files. The compiler sees the texts that it is sent and its own libraries, and no disk. */
export function nativeFinder(api: API): (tree: Tree, paths: string[]) => NativeError[] {
  let last: { snapshot: Snapshot; texts: Map<string, string> } | undefined;

  /** The trees of a merge share nearly all files, which are then neither sent nor parsed again. */
  function fileSystemOf(texts: Map<string, string>) {
    if (!last) return createFileSystemWithLib([...texts], { defaultLibraryPath: nativeFolder() });
    const sent = last.texts;
    const changed = [...texts].filter(([name, text]) => sent.get(name) !== text);
    const removedPaths = [...sent.keys()].filter((name) => !texts.has(name));
    return createFileSystemFromSnapshot(last.snapshot, createFileSystemLayer(changed, { removedPaths }));
  }

  function errorsInProject(tree: Tree, project: Project, paths: string[]): NativeError[] {
    const rootFiles = rootsOf(tree, project, paths);
    // `types` can name a declaration file that nothing imports.
    const declarations = [...tree.outlines.keys()].filter((path) => path.endsWith(".d.ts"));
    const sources = [...tree.withImports([...rootFiles.map(pathOf), ...declarations])];
    const texts = textsOf(tree, sources);
    const compilerOptions = optionsOf(project);
    const moduleResolver = api.createModuleResolver(compilerOptions, {
      moduleResolutions: { fallback: "unresolved", entries: resolutionsOf(tree, sources) },
    });
    const snapshot = api.createSnapshot({
      fileSystem: fileSystemOf(texts),
      createPrograms: [{ rootFiles, compilerOptions, options: { moduleResolver } }],
    });
    last?.snapshot.dispose();
    last = { snapshot, texts };
    const [program] = snapshot.operation.createdPrograms;
    // One file at a time: the compiler notices that its worker was stopped only when it replies.
    return paths.flatMap((path) =>
      [...program.getSyntacticDiagnostics(fileNameOf(path)), ...program.getSemanticDiagnostics(fileNameOf(path))]
        .filter(({ category }) => category === DiagnosticCategory.Error)
        .map((found) => ({ ...errorAt(tree, path, found.code, found.pos, found.end), reason: innermost(found) })),
    );
  }

  return (tree, paths) =>
    [...grouped(paths, (path) => tree.checkerOf(path))].flatMap(([project, files]) =>
      project ? errorsInProject(tree, project, files) : [],
    );
}

function textsOf({ snapshot }: Tree, sources: string[]): Map<string, string> {
  // A manifest says whether its files are ES modules.
  const paths = [...sources, ...[...snapshot.files.keys()].filter(isManifest)];
  return new Map([...paths.map((path) => [fileNameOf(path), snapshot.text(path) ?? ""] as const), ...STAND_INS]);
}

/** The two compilers number one option's values differently. */
function optionsOf(project: Project): RawCompilerOptions {
  const { moduleDetection, ...options } = checkingOptions(project);
  const detection = moduleDetection && (ts.ModuleDetectionKind[moduleDetection] as keyof typeof ModuleDetectionKind);
  return { ...(options as RawCompilerOptions), moduleDetection: detection && ModuleDetectionKind[detection] };
}

/** The compiler asks by folder, where the layout answers by file. */
function resolutionsOf(tree: Tree, paths: string[]): ModuleResolutionEntry[] {
  const entries = new Map<string, ModuleResolutionEntry>();
  for (const path of paths) {
    const containingDirectory = posix.dirname(fileNameOf(path));
    for (const moduleName of tree.modulesOf(path)) {
      const resolved = tree.resolve(path, moduleName);
      if (resolved === undefined) continue;
      const result = { resolvedFileName: fileNameOf(resolved) };
      entries.set(`${containingDirectory}\0${moduleName}`, { moduleName, containingDirectory, result });
    }
  }
  return [...entries.values()];
}

function innermost({ code, text, messageChain }: Diagnostic): NativeError["reason"] {
  const [next] = messageChain ?? [];
  return next ? innermost(next) : { code, text };
}
