import { posix } from "node:path";
import { z } from "zod";
import { folderOf, nearestTo, within } from "../../symbols/folders.js";
import { type Meaning, missing, NOT_KNOWN } from "../meaning.js";
import type { SourceTree } from "../source-tree.js";

const READ = [".js", ".jsx", ".mjs", ".cjs"];
const OTHERS = [".ts", ".tsx", ".mts", ".cts", ".d.ts", ".json", ".vue", ".svelte", ".coffee", ".node"];

const Manifest = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
});

/** Where an import leads, by the rules that Node and the bundlers share. Aliases are not followed. */
export function moduleFinder(tree: SourceTree): (from: string, specifier: string) => Meaning {
  let packages: { folder: string; name?: string }[] | undefined;

  function manifestIn(folder: string): z.infer<typeof Manifest> {
    try {
      return Manifest.parse(JSON.parse(tree.text(within(folder, "package.json")) ?? "{}"));
    } catch {
      // `duplicate-key` reports a manifest that the merge has broken.
      return { exports: {} };
    }
  }

  function fileAt(path: string): Meaning | undefined {
    const file = [path, ...[...READ, ...OTHERS].map((extension) => path + extension)].find((each) => tree.has(each));
    if (file !== undefined) return READ.includes(posix.extname(file)) ? { kind: "module", path: file } : NOT_KNOWN;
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
    const [folder, rival] = nearestTo(
      from,
      packages.filter(({ name }) => name === specifier).map((each) => each.folder),
    );
    if (folder === undefined || rival !== undefined) return NOT_KNOWN;
    const { exports } = manifestIn(folder);
    if (exports === undefined) return folderAt(folder) ?? NOT_KNOWN;
    const entry = typeof exports === "object" ? (exports as Record<string, unknown> | null)?.["."] : exports;
    return (typeof entry === "string" ? fileAt(posix.join(folder, entry)) : undefined) ?? NOT_KNOWN;
  }

  return (from, specifier) => {
    if (specifier === "") return { kind: "module", path: from };
    if (!/^\.\.?(\/|$)/.test(specifier)) return inPackage(from, specifier);
    const joined = posix.join(folderOf(from), specifier.replace(/\?.*/, ""));
    const path = joined.replace(/(^\.)?\/?$/, "");
    return (joined.endsWith("/") ? undefined : fileAt(path)) ?? folderAt(path) ?? missing();
  };
}
