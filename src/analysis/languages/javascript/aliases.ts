import { posix } from "node:path";
import { z } from "zod";
import { foldersAbove, within } from "../../symbols/folders.js";
import type { SourceTree } from "../source-tree.js";

const Table = z.record(z.string(), z.unknown()).optional();
const Config = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
  imports: Table,
  compilerOptions: z.object({ baseUrl: z.string().optional(), paths: Table }).optional(),
});

/** A `package.json` or a `jsconfig.json`. A broken one resolves no import, and `duplicate-key` reports it. */
export function configAt(tree: SourceTree, path: string): z.infer<typeof Config> {
  const plain = (tree.text(path) ?? "{}")
    .replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g, "$1")
    .replace(/,(?=\s*[}\]])/g, "");
  try {
    return Config.parse(JSON.parse(plain));
  } catch {
    return { exports: {} };
  }
}

/** The paths that an import may stand for, by the nearest `imports` or `paths`. */
export function aliasTargets(tree: SourceTree, from: string, specifier: string): string[] {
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
    return texts.map((target) =>
      posix.join(
        posix.dirname(file),
        baseUrl,
        target.replace("*", () => rest),
      ),
    );
  });
}
