import { LRUCache } from "lru-cache";
import { ts } from "ts-morph";
import { digest } from "../symbols/facet.js";
import { folderOf, foldersAbove } from "../symbols/folders.js";
import { remembered } from "../symbols/maps.js";
import type { Installation } from "./dependencies/installation.js";
import { withPackages } from "./dependencies/installed-files.js";
import { isConfig, isManifest, isScript, isSetUp } from "./file-kinds.js";
import { type FileSystem, fileSystemOf } from "./file-system.js";
import { checksAsMuch } from "./options.js";
import { type Outputs, outputsOf } from "./outputs.js";
import type { Packages } from "./packages.js";
import { type Project, projectsOf } from "./projects.js";
import { fileNameOf, pathOf, Snapshot } from "./snapshot.js";

const layouts = new LRUCache<string, { layout: Layout; read: [path: string, oid?: string][] }>({ max: 8 });

/** Trees with the same file names, configs and lock files share one layout, and with it every import that it has resolved. */
export async function layoutOf(snapshot: Snapshot, installation: Installation): Promise<Layout> {
  const names = [...snapshot.files].map(([path, oid]) => (isSetUp(path) ? path + oid : path));
  const key = digest([installation.accessKey, ...names.sort()].join("\0"));
  const known = layouts.get(key);
  // A config can extend a file of any name.
  if (known?.read.every(([path, oid]) => snapshot.files.get(path) === oid)) return known.layout;
  // It outlives this analysis, so it must not hold on to the analysis's sources.
  const configs = new Snapshot(snapshot.files, snapshot.blobs.emptied());
  await configs.load([...snapshot.files.keys()].filter((path) => isConfig(path) || isManifest(path)));
  const layout = await configs.withFiles(() => new Layout(configs, installation));
  installation.requireFetched();
  // A package that a config extends may be there the next time.
  if (installation.isComplete) {
    layouts.set(key, { layout, read: [...configs.asked].map((path) => [path, snapshot.files.get(path)]) });
  }
  return layout;
}

/** What follows from a tree's file names and configs alone: which project has a file, and to which of its own files an import leads. */
export class Layout {
  readonly packages: Packages;
  readonly fileSystem: FileSystem;
  readonly projects: Project[];
  readonly #outputs: Outputs;
  readonly #host: ts.ModuleResolutionHost;
  readonly #owners = new Map<string, Project>();
  readonly #around = new Map<Project, Project[]>();
  readonly #caches = new Map<Project, ts.ModuleResolutionCache>();
  readonly #resolutions = new Map<string, Map<string, string | null>>();

  constructor(snapshot: Snapshot, installation: Installation) {
    this.packages = installation.packages;
    const fileSystem = fileSystemOf(snapshot, this.packages);
    this.fileSystem = fileSystem;
    this.projects = projectsOf(snapshot, withPackages(fileSystem, installation), installation);
    const outputs = outputsOf(snapshot, this.packages, this.projects);
    this.#outputs = outputs;
    this.#host = withOutputs(fileSystem, outputs);
  }

  /** The nearest project that names a file; failing that, the nearest. */
  projectOf(path: string): Project {
    return remembered(this.#owners, path, () => {
      const folders = foldersAbove(path);
      const above = this.projects.filter((project) => project.path !== "" && folders.includes(folderOf(project.path)));
      const named = [...above, ...this.projects].find(({ files }) => files.has(path));
      return named ?? above.find(({ files }) => files.size > 0) ?? above[0] ?? (this.projects.at(-1) as Project);
    });
  }

  /** The projects that can check this one's files in its place, outermost first: one checker is cheaper than several. */
  around(inner: Project): Project[] {
    return remembered(this.#around, inner, () => {
      const folders = foldersAbove(folderOf(inner.path));
      const outer = this.projects.filter(
        ({ path, isBase }) => path !== "" && !isBase && folders.includes(folderOf(path)),
      );
      return outer.filter((project) => checksAsMuch(project, inner)).toReversed();
    });
  }

  /** Whether a file is an ES module or CommonJS, where its project tells them apart. */
  formatOf(path: string): ts.ResolutionMode {
    const project = this.projectOf(path);
    const manifests = this.#cacheOf(project).getPackageJsonInfoCache();
    return ts.getImpliedNodeFormatForFile(fileNameOf(path), manifests, this.#host, project.options);
  }

  /** A file's imports follow its own project's options, whichever project it is read for. */
  resolve(path: string, module: string): string | undefined {
    const known = remembered(this.#resolutions, path, () => new Map<string, string | null>());
    return remembered(known, module, () => this.#resolveAfresh(path, module) ?? null) ?? undefined;
  }

  #resolveAfresh(path: string, module: string): string | undefined {
    const project = this.projectOf(path);
    const { options } = project;
    const isNode = (options.module ?? 0) >= ts.ModuleKind.Node16 && (options.module ?? 0) <= ts.ModuleKind.NodeNext;
    const mode = isNode ? this.formatOf(path) : undefined;
    const cache = this.#cacheOf(project);
    const found = ts.resolveModuleName(module, fileNameOf(path), options, this.#host, cache, undefined, mode);
    if (!found.resolvedModule) return undefined;
    const fileName = this.fileSystem.realpath(found.resolvedModule.resolvedFileName);
    const resolved = this.fileSystem.fileExists(fileName) ? pathOf(fileName) : this.#outputs.sourceOf(pathOf(fileName));
    return resolved !== undefined && (isScript(resolved) || resolved.endsWith(".json")) ? resolved : undefined;
  }

  #cacheOf(project: Project): ts.ModuleResolutionCache {
    return remembered(this.#caches, project, () =>
      ts.createModuleResolutionCache("/", (name) => name, project.options),
    );
  }
}

function withOutputs(fileSystem: FileSystem, outputs: Outputs): ts.ModuleResolutionHost {
  const real = (name: string) => pathOf(fileSystem.realpath(name));
  return {
    ...fileSystem,
    fileExists: (name) => fileSystem.fileExists(name) || outputs.sourceOf(real(name)) !== undefined,
    directoryExists: (name) => fileSystem.directoryExists(name) || outputs.holds(real(name)),
  };
}
