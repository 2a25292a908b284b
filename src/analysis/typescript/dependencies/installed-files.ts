import { remembered } from "../../symbols/maps.js";
import type { FileSystem } from "../file-system.js";
import { fileNameOf, pathOf } from "../snapshot.js";
import type { Installation } from "./installation.js";

/** A tree's own files, with its locked packages around them. */
export function withPackages(own: FileSystem, installation: Installation): FileSystem {
  const located = new Map<string, ReturnType<typeof locateAfresh>>();

  function locateAfresh(fileName: string) {
    const path = pathOf(own.realpath(fileName));
    const layout = installation.layoutAt(path);
    const { real, placed } = layout?.locate(path) ?? { real: path };
    return { layout, real, placed, inner: placed ? real.slice(placed.folder.length + 1) : "" };
  }

  const locate = (fileName: string) => remembered(located, fileName, () => locateAfresh(fileName));

  function contentsAt(fileName: string) {
    const { layout, placed } = locate(fileName);
    return layout && placed && installation.open(layout, placed);
  }

  function hasFile(fileName: string): boolean {
    const { placed, inner } = locate(fileName);
    const contents = inner === "" ? undefined : contentsAt(fileName);
    if (!placed || contents?.kindOf(inner) !== "file") return false;
    if (!inner.endsWith(".json") || inner.endsWith("package.json") || contents.read(inner)) return true;
    installation.problems.set(placed, "large-json");
    return false;
  }

  const realpath = (fileName: string) => fileNameOf(locate(fileName).real);
  return {
    ...own,
    realpath,
    fileExists: (fileName) => own.fileExists(realpath(fileName)) || hasFile(fileName),
    readFile(fileName) {
      if (own.fileExists(realpath(fileName))) return own.readFile(realpath(fileName));
      if (!hasFile(fileName)) return undefined;
      return new TextDecoder().decode(contentsAt(fileName)?.read(locate(fileName).inner) ?? undefined);
    },
    directoryExists(name) {
      const { layout, real, placed, inner } = locate(name);
      if (own.directoryExists(realpath(name)) || layout?.childrenOf(real)) return true;
      return placed !== undefined && (inner === "" || contentsAt(name)?.kindOf(inner) === "folder");
    },
    getDirectories(name) {
      const { layout, real } = locate(name);
      return [...new Set([...own.getDirectories(name), ...(layout?.childrenOf(real) ?? [])])];
    },
  };
}
