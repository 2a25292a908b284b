import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { ts } from "ts-morph";
import { EVERYTHING } from "../symbols/outline.js";
import { LIB_FOLDER, libText } from "./compiler.js";
import { isTypeScript } from "./file-kinds.js";
import { checkingOptions } from "./options.js";
import type { Project } from "./projects.js";
import { fileNameOf, pathOf } from "./snapshot.js";
import { JSX_FILE, REACT_FILE, STAND_INS } from "./stand-ins.js";
import type { Tree } from "./tree.js";

// Measured in characters of source. Once parsed and bound, each takes about 32 bytes.
const parsedFiles = new LRUCache<string, ts.SourceFile>({
  maxSize: 14e6,
  sizeCalculation: (file) => file.text.length + 1000,
});

const registry = ts.createDocumentRegistry();

/** A program of just these files, what they import, and the project's global declarations. */
export function programOf(tree: Tree, project: Project, paths: string[]): ts.Program {
  const options = checkingOptions(project);
  return ts.createProgram({ rootNames: rootsOf(tree, project, paths), options, host: hostOf(tree, options) });
}

export function rootsOf(tree: Tree, project: Project, paths: string[]): string[] {
  const ambient = [...tree.coveredBy(project)].filter((path) => tree.outlines.get(path)?.isAmbient);
  const hasJsx = tree.graph.named("", "JSX").some(({ path }) => ambient.includes(path));
  const hasReact = paths.some((path) => tree.graph.imported(path, { module: "react", name: EVERYTHING }).length > 0);
  return [...ambient, ...paths].map(fileNameOf).concat(hasJsx ? [] : JSX_FILE, hasReact ? [] : REACT_FILE);
}

function hostOf(tree: Tree, options: ts.CompilerOptions): ts.CompilerHost {
  const { snapshot, layout } = tree;
  const settings = registry.getKeyForCompilationSettings(options);
  return {
    ...layout.fileSystem,
    readDirectory: undefined,
    useCaseSensitiveFileNames: () => true,
    getCanonicalFileName: (fileName) => fileName,
    getCurrentDirectory: () => "/",
    getNewLine: () => "\n",
    getDefaultLibLocation: () => LIB_FOLDER,
    getDefaultLibFileName: () => `${LIB_FOLDER}/${ts.getDefaultLibFileName(options)}`,
    writeFile() {},
    getSourceFile(fileName, parsing) {
      const path = pathOf(fileName);
      const key = [
        fileName,
        snapshot.files.get(path),
        settings,
        (parsing as ts.CreateSourceFileOptions).impliedNodeFormat,
      ];
      const known = parsedFiles.get(key.join());
      if (known) return known;
      const text = STAND_INS.get(fileName) ?? snapshot.text(path) ?? libText(fileName);
      if (text === undefined) return undefined;
      const file = ts.createSourceFile(fileName, text, parsing);
      parsedFiles.set(key.join(), file);
      return file;
    },
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    resolveModuleNameLiterals: (literals, fileName) =>
      literals.map(({ text }) => {
        const path = tree.resolve(pathOf(fileName), text);
        if (path === undefined) return { resolvedModule: undefined };
        const extension = /\.d\.[cm]?ts$/.exec(path)?.[0] ?? posix.extname(path);
        const resolvedUsingTsExtension = isTypeScript(text) && text.startsWith(".");
        return { resolvedModule: { resolvedFileName: fileNameOf(path), extension, resolvedUsingTsExtension } };
      }),
  };
}
