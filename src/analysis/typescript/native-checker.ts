import { posix } from "node:path";
import { ts } from "ts-morph";
import { serverFS } from "typescript-native/fs";
import {
  DiagnosticCategory,
  ModuleDetectionKind,
  type ModuleResolutionEntry,
  type Diagnostic as NativeDiagnostic,
  type RawCompilerOptions,
} from "typescript-native/sync";
import type { Diagnostic } from "./errors.js";
import { isAsset } from "./file-kinds.js";
import { type NativeFiles, nativeFolder, withNativeProgram } from "./native-process.js";
import { checkingOptions } from "./options.js";
import type { Project } from "./projects.js";
import { fileNameOf } from "./snapshot.js";
import type { Tree } from "./tree.js";

/** The compiler sees the tree, its packages and its own libraries, and no other file. */
export function nativeDiagnostics(tree: Tree, project: Project, roots: string[], paths: string[]): Diagnostic[] {
  const request = {
    rootFiles: roots.map(fileNameOf),
    compilerOptions: optionsOf(project),
    resolutions: resolutionsOf(tree, tree.withImports(roots)),
    files: filesOf(tree, project),
  };
  return withNativeProgram(request, (program) =>
    // One file at a time: the compiler notices that its worker was stopped only when it replies.
    (tree.installation.isWaiting ? [] : paths).flatMap((path) =>
      [...program.getSyntacticDiagnostics(fileNameOf(path)), ...program.getSemanticDiagnostics(fileNameOf(path))]
        .filter(({ category }) => category === DiagnosticCategory.Error)
        .map((found) => ({ path, code: found.code, start: found.pos, end: found.end, messages: chainOf(found) })),
    ),
  );
}

function filesOf(tree: Tree, project: Project): NativeFiles {
  const { fileSystem } = tree;
  const isLibrary = (name: string) => posix.dirname(name) === nativeFolder() && /\/lib\.[\w.]*ts$/.test(name);
  return {
    ...fileSystem,
    fileExists: (name) => (isLibrary(name) ? serverFS.useOS : fileSystem.fileExists(name)),
    readFile: (name) =>
      isLibrary(name) ? (tree.libraryText(project, posix.basename(name)) ?? serverFS.useOS) : fileSystem.readFile(name),
    directoryExists: (name) => name === nativeFolder() || fileSystem.directoryExists(name),
  };
}

function optionsOf(project: Project): RawCompilerOptions {
  const { moduleDetection, ...options } = checkingOptions(project);
  const { paths = {}, baseUrl, pathsBasePath, moduleResolution } = project.options;
  // The two compilers number one option's values differently.
  const detection = moduleDetection && (ts.ModuleDetectionKind[moduleDetection] as keyof typeof ModuleDetectionKind);
  // The layout has followed the `paths` that lead to the tree's own files, but not those into a package.
  const intoPackages = Object.entries(paths)
    .filter(([, places]) => places.some((place) => place.includes("node_modules")))
    .map(([name, places]) => [name, places.map((place) => posix.resolve(baseUrl ?? String(pathsBasePath), place))]);
  // TypeScript 7 has no such resolution. Its nearest one would refuse files that a package's `exports` leave out.
  const isNode10 = moduleResolution === ts.ModuleResolutionKind.Node10;
  return {
    ...(options as RawCompilerOptions),
    ...(isNode10 && { resolvePackageJsonExports: false }),
    moduleDetection: detection && ModuleDetectionKind[detection],
    paths: Object.fromEntries(intoPackages),
    configFilePath: fileNameOf(project.path || "tsconfig.json"),
  } as RawCompilerOptions;
}

/** The compiler asks by folder, where the layout answers by file. It follows the imports of packages itself. */
function resolutionsOf(tree: Tree, paths: Iterable<string>): ModuleResolutionEntry[] {
  const entries = new Map<string, ModuleResolutionEntry>();
  for (const path of paths) {
    const containingDirectory = posix.dirname(fileNameOf(path));
    for (const moduleName of tree.modulesOf(path)) {
      const resolved = tree.resolveToText(path, moduleName);
      // Left to itself, the compiler would ask for a dozen files in vain for each image or style sheet.
      if (resolved === undefined && !(moduleName.startsWith(".") && isAsset(moduleName))) continue;
      const result = { resolvedFileName: resolved && fileNameOf(resolved) };
      entries.set(`${containingDirectory}\0${moduleName}`, { moduleName, containingDirectory, result });
    }
  }
  return [...entries.values()];
}

function chainOf({ code, text, messageChain = [] }: NativeDiagnostic): Diagnostic["messages"] {
  return [{ code, text }, ...messageChain.flatMap(chainOf)];
}
