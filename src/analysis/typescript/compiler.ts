import { Project, ts } from "ts-morph";

// What the compiler has and does not publish is declared here and nowhere else. The tests cover each use.

export interface FolderEntries {
  files: string[];
  directories: string[];
}

interface Internals {
  matchFiles(
    folder: string,
    extensions: readonly string[],
    excludes: readonly string[] | undefined,
    includes: readonly string[],
    isCaseSensitive: boolean,
    currentFolder: string,
    depth: number | undefined,
    entriesOf: (folder: string) => FolderEntries,
    realpath: (path: string) => string,
  ): string[];
}

interface SourceFileInternals {
  nodeCount: number;
  parseDiagnostics: ts.Diagnostic[];
  checkJsDirective?: { enabled: boolean };
}

/** Where ts-morph keeps the compiler's own `lib.*.d.ts`, in memory. */
export const LIB_FOLDER = "/node_modules/typescript/lib";

const libs = new Project({ useInMemoryFileSystem: true }).getModuleResolutionHost();

export function libText(fileName: string): string | undefined {
  return fileName.startsWith(`${LIB_FOLDER}/lib.`) && libs.fileExists(fileName) ? libs.readFile(fileName) : undefined;
}

/** A config's `include` and `exclude`, over folders of our own. */
export const { matchFiles } = ts as unknown as Internals;

export function internalsOf(file: ts.SourceFile): SourceFileInternals {
  return file as unknown as SourceFileInternals;
}
