import type { ts } from "ts-morph";
import { foldersAbove } from "../symbols/folders.js";
import { matchFiles } from "./compiler.js";
import type { Packages } from "./packages.js";
import { fileNameOf, pathOf, type Snapshot } from "./snapshot.js";

export type FileSystem = ts.ParseConfigHost &
  Required<Pick<ts.ModuleResolutionHost, "directoryExists" | "getDirectories" | "realpath">>;

/** A tree's own files as the compiler would find them once its workspaces are linked. It never touches the disk. */
export function fileSystemOf(snapshot: Snapshot, { links }: Packages): FileSystem {
  const linkFolders = new Set([...links.keys()].flatMap(foldersAbove));

  function follow(fileName: string): string {
    const path = pathOf(fileName).replace(/\/$/, "");
    if (!path.includes("node_modules/")) return path;
    const [link = ""] = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path) ?? [];
    const folder = links.get(link);
    return folder === undefined ? path : folder + path.slice(link.length);
  }

  const entriesOf = (folder: string) => snapshot.folders.get(follow(folder)) ?? { files: [], directories: [] };
  return {
    useCaseSensitiveFileNames: true,
    fileExists: (fileName) => snapshot.files.has(follow(fileName)),
    readFile: (fileName) => snapshot.text(follow(fileName)),
    directoryExists: (name) => snapshot.folders.has(follow(name)) || linkFolders.has(follow(name)),
    getDirectories: (name) => entriesOf(name).directories,
    realpath: (fileName) => fileNameOf(follow(fileName)),
    readDirectory: (folder, extensions, excludes, includes, depth) =>
      matchFiles(folder, extensions, excludes, includes, true, "/", depth, entriesOf, (path) => path),
  };
}
