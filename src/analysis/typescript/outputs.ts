import { posix } from "node:path";
import { folderOf, foldersAbove } from "../symbols/folders.js";
import { remembered } from "../symbols/maps.js";
import type { Packages } from "./packages.js";
import type { Project } from "./projects.js";
import { pathOf, type Snapshot } from "./snapshot.js";

const USUAL_OUTPUTS = ["dist", "build", "lib", "out", "esm", "cjs", "types"];
const USUAL_SOURCES = ["src", "source", "lib", ""];
const FORMAT_FOLDER = /^(types?|typings|dts|esm?|es\d+|[cm]js|commonjs|lib|node|browser|src)$/;
const SOURCE_EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", "/index.ts", "/index.tsx"];

/** Build output is not committed, so whatever points at it is led back to its source. */
export interface Outputs {
  /** Whether a build would write at or under this path. */
  holds(path: string): boolean;
  sourceOf(path: string): string | undefined;
}

export function outputsOf(snapshot: Snapshot, packages: Packages, projects: Project[]): Outputs {
  const sourceFolders = new Map<string, string[]>();
  function add(output: string, owner: string, roots: string[]): void {
    if (snapshot.folders.has(output)) return;
    const usual = USUAL_SOURCES.map((name) => posix.join(owner, name));
    remembered(sourceFolders, output, () => []).push(...roots, ...usual);
  }
  for (const { path, options } of projects) {
    for (const output of [options.declarationDir, options.outDir]) {
      if (output) add(pathOf(output), folderOf(path), options.rootDir ? [pathOf(options.rootDir)] : []);
    }
  }
  for (const folder of packages.dependencies.keys()) {
    for (const name of USUAL_OUTPUTS) add(posix.join(folder, name), folder, []);
  }

  return {
    holds: (path) => [path, ...foldersAbove(path)].some((folder) => sourceFolders.has(folder)),
    sourceOf(path) {
      const stem = path.replace(/(\.d\.[cm]?ts|\.[cm]?js)$/, "");
      if (stem === path) return undefined;
      const candidates = foldersAbove(path).flatMap((output) =>
        (sourceFolders.get(output) ?? []).flatMap((source) =>
          withoutFormats(stem.slice(output.length + 1)).map((rest) => posix.join(source, rest)),
        ),
      );
      return candidates
        .flatMap((candidate) => SOURCE_EXTENSIONS.map((extension) => candidate + extension))
        .find((candidate) => snapshot.files.has(candidate));
    },
  };
}

/** A bundler may put each format in a folder of its own: `esm/a` is `esm/a`, or else `a`. */
function withoutFormats(path: string): string[] {
  const [first = "", ...rest] = path.split("/");
  return rest.length > 0 && FORMAT_FOLDER.test(first) ? [path, ...withoutFormats(rest.join("/"))] : [path];
}
