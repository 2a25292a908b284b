import { posix } from "node:path";
import { folderOf, nearestTo, within } from "../../symbols/folders.js";
import { type Meaning, missing, NOT_KNOWN, OUTSIDE } from "../meaning.js";
import type { SourceTree } from "../source-tree.js";
import { aliasTargets, configAt } from "./aliases.js";

const READ = [".js", ".jsx", ".mjs", ".cjs"];
const OTHERS = [".ts", ".tsx", ".mts", ".cts", ".d.ts", ".json", ".vue", ".svelte", ".coffee", ".node"];

/** Where an import leads, by the rules that Node and the bundlers share.  */
export function moduleFinder(tree: SourceTree): (from: string, specifier: string) => Meaning {
  let packages: { folder: string; name?: string }[] | undefined;

  const manifestIn = (folder: string) => configAt(tree, within(folder, "package.json"));

  function fileAt(path: string): Meaning | undefined {
    const file = [path, ...[...READ, ...OTHERS].map((extension) => path + extension)].find((each) => tree.has(each));
    if (file !== undefined) return READ.includes(posix.extname(file)) ? { kind: "module", path: file } : OUTSIDE;
    // TypeScript's files are imported under the names that they compile to, and React Native's under no platform's.
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    return tree
      .filesIn(folderOf(path))
      .some(
        (other) => other.startsWith(`${stem}.`) && !/\.(test|spec|stories|module)\.|\.(s?css|less|md|map)$/.test(other),
      )
      ? NOT_KNOWN
      : undefined;
  }

  function folderAt(folder: string): Meaning | undefined {
    const { main } = manifestIn(folder);
    return main === undefined ? fileAt(within(folder, "index")) : (fileAt(posix.join(folder, main)) ?? NOT_KNOWN);
  }

  function inPackage(from: string, specifier: string): Meaning {
    packages ??= tree
      .filesNamed("package.json")
      .filter((path) => !path.includes("node_modules/"))
      .map(folderOf)
      .map((folder) => ({ folder, name: manifestIn(folder).name }));
    const folders = packages.filter(({ name }) => name === specifier).map((each) => each.folder);
    const [folder, rival] = nearestTo(from, folders);
    if (folder === undefined || rival !== undefined) return NOT_KNOWN;
    const { exports } = manifestIn(folder);
    if (exports === undefined) return folderAt(folder) ?? NOT_KNOWN;
    const entry = typeof exports === "object" ? (exports as Record<string, unknown> | null)?.["."] : exports;
    return (typeof entry === "string" ? fileAt(posix.join(folder, entry)) : undefined) ?? NOT_KNOWN;
  }

  return (from, specifier) => {
    if (specifier === "") return { kind: "module", path: from };
    if (!/^\.\.?(\/|$)/.test(specifier)) {
      const targets = aliasTargets(tree, from, specifier);
      if (targets.length === 0) return inPackage(from, specifier);
      return targets.map((target) => fileAt(target) ?? folderAt(target)).find(Boolean) ?? missing();
    }
    const joined = posix.join(folderOf(from), specifier.replace(/\?.*/, ""));
    const path = joined.replace(/(^\.)?\/?$/, "");
    return (joined.endsWith("/") ? undefined : fileAt(path)) ?? folderAt(path) ?? missing();
  };
}
