import { posix } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { z } from "zod";
import { folderOf, foldersAbove, nearestTo, within } from "../../symbols/folders.js";
import { type Meaning, missing, NOT_KNOWN, OUTSIDE } from "../meaning.js";
import type { SourceTree } from "../source-tree.js";

const READ = [".js", ".jsx", ".mjs", ".cjs"];
const OTHERS = [".ts", ".tsx", ".mts", ".cts", ".d.ts", ".json", ".vue", ".svelte", ".coffee", ".node"];
const NO_MODULE = /\.(test|spec|stories|module)\.|\.(s?css|less|md|map)$/;

/** Where an import leads, by the rules that Node and the bundlers share.  */
export function moduleFinder(tree: SourceTree): (from: string, specifier: string) => Meaning {
  let packages: { folder: string; name?: string }[] | undefined;

  const manifestIn = (folder: string) => configAt(tree, within(folder, "package.json"));

  function fileAt(path: string): Meaning | undefined {
    const file = [path, ...[...READ, ...OTHERS].map((extension) => path + extension)].find((each) => tree.has(each));
    if (file !== undefined) return READ.includes(posix.extname(file)) ? { kind: "module", path: file } : OUTSIDE;
    // TypeScript's files are imported under the names that they compile to, and React Native's under no platform's.
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    const isVariant = (other: string) => other.startsWith(`${stem}.`) && !NO_MODULE.test(other);
    return tree.filesIn(folderOf(path)).some(isVariant) ? NOT_KNOWN : undefined;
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

const Table = z.record(z.string(), z.unknown()).optional();
const Config = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
  imports: Table,
  compilerOptions: z.object({ baseUrl: z.string().optional(), paths: Table }).optional(),
});

/** A `package.json` or a `jsconfig.json`. A broken one resolves no import, and `duplicate-key` reports it. */
function configAt(tree: SourceTree, path: string): z.infer<typeof Config> {
  const errors: ParseError[] = [];
  const value = parse(tree.text(path) ?? "{}", errors, { allowTrailingComma: true });
  return (errors.length === 0 && Config.safeParse(value).data) || { exports: {} };
}

/** The paths that an import may stand for, by the nearest `imports` or `paths`. */
function aliasTargets(tree: SourceTree, from: string, specifier: string): string[] {
  const names = specifier.startsWith("#") ? ["package.json"] : ["jsconfig.json", "tsconfig.json"];
  const file = foldersAbove(from)
    .flatMap((folder) => names.map((name) => within(folder, name)))
    .find((path) => tree.has(path));
  if (file === undefined) return [];
  const { imports, compilerOptions: { baseUrl = ".", paths } = {} } = configAt(tree, file);
  return Object.entries(imports ?? paths ?? {}).flatMap(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    const matches =
      suffix === undefined ? specifier === prefix : specifier.startsWith(prefix) && specifier.endsWith(suffix);
    const rest = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    const texts = matches && pattern !== "*" ? [targets].flat().filter((target) => typeof target === "string") : [];
    const filled = texts.map((target) => target.replace("*", () => rest));
    return filled.map((target) => posix.join(posix.dirname(file), baseUrl, target));
  });
}
