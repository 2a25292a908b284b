// TypeScript 6, which ts-morph brings. It takes what the native compiler cannot, and answers questions about types.
import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { ts } from "ts-morph";
import { digest } from "../symbols/facet.js";
import { remembered } from "../symbols/maps.js";
import { internalsOf, LIB_FOLDER, libText } from "./compiler.js";
import type { Diagnostic } from "./errors.js";
import { isTypeScript } from "./file-kinds.js";
import { checkingOptions } from "./options.js";
import type { Project } from "./projects.js";
import { fileNameOf, pathOf } from "./snapshot.js";
import type { Tree } from "./tree.js";

// Once parsed and bound, a file takes about 250 bytes for each node. Its length says little, as comments cost nothing.
const parsedFiles = new LRUCache<string, ts.SourceFile>({
  maxSize: 350 * 1024 ** 2,
  sizeCalculation: (file) => internalsOf(file).nodeCount * 250 + file.text.length,
});

const registry = ts.createDocumentRegistry();

export function bundledDiagnostics(tree: Tree, project: Project, roots: string[], paths: string[]): Diagnostic[] {
  const program = programOf(tree, project, roots);
  return (tree.installation.isWaiting ? [] : paths).flatMap((path) => {
    const file = program.getSourceFile(fileNameOf(path));
    return (file ? [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)] : [])
      .filter((found) => found.category === ts.DiagnosticCategory.Error && found.file === file)
      .map(({ code, start = 0, length = 0, messageText }) => {
        const messages = typeof messageText === "string" ? [{ code, text: messageText }] : chainOf(messageText);
        return { path, code, start, end: start + length, messages };
      });
  });
}

export function programOf(tree: Tree, project: Project, roots: string[]): ts.Program {
  const options = { ...checkingOptions(project), configFilePath: fileNameOf(project.path || "tsconfig.json") };
  return ts.createProgram({ rootNames: roots.map(fileNameOf), options, host: hostOf(tree, project, options) });
}

function chainOf({ code, messageText, next = [] }: ts.DiagnosticMessageChain): Diagnostic["messages"] {
  return [{ code, text: messageText }, ...next.flatMap(chainOf)];
}

function hostOf(tree: Tree, project: Project, options: ts.CompilerOptions): ts.CompilerHost {
  const { fileSystem } = tree;
  const settings = registry.getKeyForCompilationSettings(options);
  const cache = ts.createModuleResolutionCache("/", (name) => name, project.options);
  // No lock file puts a package here, so a project's own `typescript` is not taken for the libraries.
  const libraries = "/node_modules/.typescript";
  const libraryText = (name: string) => tree.libraryText(project, name) ?? libText(`${LIB_FOLDER}/${name}`);
  return {
    ...fileSystem,
    readDirectory: undefined,
    useCaseSensitiveFileNames: () => true,
    getCanonicalFileName: (fileName) => fileName,
    getCurrentDirectory: () => "/",
    getNewLine: () => "\n",
    getDefaultLibLocation: () => libraries,
    getDefaultLibFileName: () => `${libraries}/${ts.getDefaultLibFileName(options)}`,
    writeFile() {},
    getSourceFile(fileName, parsing) {
      const isLibrary = posix.dirname(fileName) === libraries;
      const text = isLibrary ? libraryText(posix.basename(fileName)) : fileSystem.readFile(fileName);
      if (text === undefined) return undefined;
      const key = [fileName, digest(text), settings, (parsing as ts.CreateSourceFileOptions).impliedNodeFormat];
      return remembered(parsedFiles, key.join(), () => ts.createSourceFile(fileName, text, parsing));
    },
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    resolveModuleNameLiterals: (literals, fileName, _, __, file) =>
      literals.map((literal) => {
        const { text } = literal;
        const path = tree.outlines.has(pathOf(fileName)) ? tree.resolveToText(pathOf(fileName), text) : undefined;
        if (path === undefined) {
          const mode = ts.getModeForUsageLocation(file, literal, options);
          return ts.resolveModuleName(text, fileName, project.options, fileSystem, cache, undefined, mode);
        }
        const extension = /\.d\.[cm]?ts$/.exec(path)?.[0] ?? posix.extname(path);
        const resolvedUsingTsExtension = isTypeScript(text) && text.startsWith(".");
        return { resolvedModule: { resolvedFileName: fileNameOf(path), extension, resolvedUsingTsExtension } };
      }),
  };
}
