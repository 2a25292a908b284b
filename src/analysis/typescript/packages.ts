import { posix } from "node:path";
import picomatch from "picomatch";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { folderOf, foldersAbove } from "../symbols/folders.js";
import { isInstalled } from "./file-kinds.js";
import type { Snapshot } from "./snapshot.js";

const globs = z.array(z.string().min(1));
const versions = z.record(z.string(), z.string()).catch({});
const workspaceSchema = z.object({ packages: globs }).transform(({ packages }) => packages);
const manifestSchema = z.object({
  name: z.string().optional().catch(undefined),
  packageManager: z.string().optional().catch(undefined),
  workspaces: z.union([globs, workspaceSchema]).catch([]),
  dependencies: versions,
  devDependencies: versions,
  peerDependencies: versions,
  optionalDependencies: versions,
});

export interface Packages {
  /** Each package's dependencies, by its folder. */
  dependencies: Map<string, Record<string, string>>;
  /** What an install would link: from `node_modules/<name>` under a workspace's root to the package's folder. */
  links: Map<string, string>;
  /** What each `packageManager` field says, by its folder. */
  managers: Map<string, string>;
  unreadable: string[];
}

/** The packages of a tree, and the npm, Yarn and pnpm workspaces that join them. */
export function packagesOf(snapshot: Snapshot): Packages {
  const packages: Packages = { dependencies: new Map(), links: new Map(), managers: new Map(), unreadable: [] };
  const names = new Map<string, string>();
  const workspaces: [root: string, globs: string[]][] = [];
  for (const path of snapshot.files.keys()) {
    const [folder, name] = [folderOf(path), posix.basename(path)];
    if ((name !== "package.json" && name !== "pnpm-workspace.yaml") || isInstalled(path)) continue;
    try {
      const text = snapshot.text(path) ?? "";
      if (name === "pnpm-workspace.yaml") {
        workspaces.push([folder, workspaceSchema.catch([]).parse(parseYaml(text, { logLevel: "error" }))]);
        continue;
      }
      const manifest = manifestSchema.parse(JSON.parse(text));
      const { dependencies, devDependencies, peerDependencies, optionalDependencies } = manifest;
      const all = { ...peerDependencies, ...optionalDependencies, ...devDependencies, ...dependencies };
      packages.dependencies.set(folder, all);
      workspaces.push([folder, manifest.workspaces]);
      if (manifest.packageManager) packages.managers.set(folder, manifest.packageManager);
      if (manifest.name) names.set(folder, manifest.name);
      for (const [dependency, version] of Object.entries(all)) {
        const place = /^(?:file|link):(.+?)\/?$/.exec(version)?.[1];
        if (place) packages.links.set(posix.join(folder, "node_modules", dependency), posix.join(folder, place));
      }
    } catch {
      packages.unreadable.push(path);
    }
  }
  for (const [root, patterns] of workspaces) {
    const rooted = (pattern: string) => posix.join(root, pattern.replace(/^!/, "")).replace(/\/$/, "");
    const ignore = patterns.filter((pattern) => pattern.startsWith("!")).map(rooted);
    const isMember = picomatch(patterns.filter((pattern) => !pattern.startsWith("!")).map(rooted), { ignore });
    for (const [folder, name] of names) {
      if (isMember(folder)) packages.links.set(posix.join(root, "node_modules", name), folder);
    }
  }
  return packages;
}

/** The version range of a package that the code at `path` depends on. */
export function versionAt({ dependencies }: Packages, path: string, name: string): string | undefined {
  return foldersAbove(path)
    .map((folder) => dependencies.get(folder)?.[name])
    .find((version) => typeof version === "string");
}

/** Whether a module is in one of the repository's own packages. */
export function isInWorkspace({ links }: Packages, path: string, module: string): boolean {
  const name = packageOf(module);
  return foldersAbove(path).some((folder) => links.has(posix.join(folder, "node_modules", name)));
}

export function packageOf(module: string): string {
  return /^(@[^/]+\/)?[^/]+/.exec(module)?.[0] ?? "";
}
