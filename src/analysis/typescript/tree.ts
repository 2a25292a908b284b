import { hash } from "node:crypto";
import { posix } from "node:path";
import { digest } from "../symbols/facet.js";
import { foldersAbove, within } from "../symbols/folders.js";
import { Graph } from "../symbols/graph.js";
import { remembered } from "../symbols/maps.js";
import type { Outline } from "../symbols/outline.js";
import type { Installation } from "./dependencies/installation.js";
import { withPackages } from "./dependencies/installed-files.js";
import { type PrismaClients, prismaClientsOf } from "./dependencies/prisma-clients.js";
import { isInstalled, isTypeScript } from "./file-kinds.js";
import { type FileSystem, fileSystemOf } from "./file-system.js";
import { type Layout, layoutOf } from "./layout.js";
import type { Project } from "./projects.js";
import { fileNameOf, pathOf, Snapshot } from "./snapshot.js";

const OLD_ITERABLE = /(interface (?:Async)?Iterable(?:Iterator)?)<T>/g;

const modulesByOutline = new WeakMap<Outline, string[]>();

export interface ReadOptions {
  edited: string[];
  isIgnored(path: string): boolean;
}

/** One tree, read: its projects, its files' outlines and the graph between them. */
export class Tree {
  readonly graph: Graph;
  /** What a compiler reads: the loaded files, and the packages. */
  readonly fileSystem: FileSystem;
  /** The same for two trees that a compiler reads alike. */
  readonly id: string;
  readonly #covered = new Map<Project, Set<string>>();
  readonly #ambient = new Map<Project, string[]>();

  private constructor(
    readonly snapshot: Snapshot,
    readonly layout: Layout,
    readonly outlines: Map<string, Outline>,
    readonly installation: Installation,
    readonly prisma: PrismaClients,
  ) {
    const own = fileSystemOf(snapshot, layout.packages);
    this.fileSystem = withPackages({ ...own, fileExists: (name) => own.readFile(name) !== undefined }, installation);
    const blobs = [...snapshot.files].map(String).sort();
    this.id = hash("sha256", [installation.accessKey, outlines.size, ...blobs].join("\0"));
    this.graph = new Graph(outlines, (path, module) => this.resolve(path, module));
  }

  /** Reads all TypeScript, and only so much else as a project names, an import reaches or the merge has edited. */
  static async read(committed: Snapshot, installation: Installation, options: ReadOptions): Promise<Tree> {
    const { edited, isIgnored } = options;
    const prisma = await prismaClientsOf(committed, installation);
    const snapshot = withGenerated(committed, prisma);
    const layout = await layoutOf(snapshot, installation);
    const outlines = new Map<string, Outline>();
    const typeScript = [...snapshot.files.keys()].filter((path) => isTypeScript(path) && !isInstalled(path));
    const roots = [...typeScript, ...layout.projects.flatMap(({ files }) => [...files]), ...edited];
    // An ignored file is still read for its types, if it is imported or declares globals.
    const seen = new Set(roots.filter((path) => !isIgnored(path) || path.endsWith(".d.ts")));
    for (let wave = [...seen]; wave.length > 0; ) {
      // Like a package, a generated client is compiled and not outlined.
      wave = wave.filter((path) => committed.files.has(path));
      await snapshot.load(wave);
      const next: string[] = [];
      for (const path of wave) {
        const outline = snapshot.blobs.outline({ path, oid: snapshot.files.get(path) ?? "" });
        if (!outline) continue;
        outlines.set(path, outline);
        for (const module of modulesOf(outline)) {
          const imported = layout.resolve(path, module);
          if (imported !== undefined && !seen.has(imported)) next.push(imported);
          if (imported !== undefined) seen.add(imported);
        }
      }
      wave = next;
    }
    return new Tree(snapshot, layout, outlines, installation, prisma);
  }

  /** A file that is too large to read is like a package that is not installed. */
  resolve(path: string, module: string): string | undefined {
    const resolved = this.layout.resolve(path, module);
    return resolved !== undefined && this.outlines.has(resolved) ? resolved : undefined;
  }

  /** Also to a generated file. */
  resolveToText(path: string, module: string): string | undefined {
    const resolved = this.layout.resolve(path, module);
    return resolved !== undefined && this.snapshot.text(resolved) !== undefined ? resolved : undefined;
  }

  /** The files that a run of the compiler on this project would read. */
  coveredBy(project: Project): Set<string> {
    return remembered(this.#covered, project, () => this.withImports(project.files));
  }

  /** The project that checks a file, if any does. */
  checkerOf(path: string): Project | undefined {
    const nearest = this.layout.projectOf(path);
    if (nearest.files.has(path)) return this.layout.around(nearest).find(({ files }) => files.has(path)) ?? nearest;
    return [nearest, ...this.layout.projects].find((project) => this.coveredBy(project).has(path));
  }

  /** Those that affect files which do not import them. A declaration file may be there only to load a package's globals. */
  ambientFilesOf(project: Project): string[] {
    const loadsOnly = (path: string) =>
      path.endsWith(".d.ts") && this.outlines.get(path)?.definitions.some(({ source }) => source && !source.name);
    return remembered(this.#ambient, project, () =>
      [...this.coveredBy(project)].filter((path) => this.outlines.get(path)?.isAmbient || loadsOnly(path)),
    );
  }

  /** The `@types` packages that are installed or declared for a path. */
  typePackagesAt(path: string): string[] {
    return foldersAbove(path).flatMap((folder) => [
      ...this.fileSystem
        .getDirectories(fileNameOf(within(folder, "node_modules/@types")))
        .map((name) => `@types/${name}`),
      ...Object.keys(this.layout.packages.dependencies.get(folder) ?? {}).filter((name) => name.startsWith("@types/")),
    ]);
  }

  /** Whether an entry of `types` is among the tree's own files. */
  hasOwnTypes({ options: { typeRoots = [] } }: Project, name: string): boolean {
    return typeRoots.some((root) => this.snapshot.folders.has(posix.join(pathOf(root), name)));
  }

  /** A `lib.*.d.ts` of the project's own TypeScript, where that is an older one. A newer library refuses more. */
  libraryText(project: Project, name: string): string | undefined {
    const { folder, locked } = this.installation.providers(project.path, "typescript")[0]?.placed ?? {};
    if (locked?.name !== "typescript" || !/^[45]\./.test(locked.version)) return undefined;
    const text = this.fileSystem.readFile(fileNameOf(`${folder}/lib/${name}`));
    // Since version 5.6, a compiler takes nothing for iterable unless these types have three parameters.
    return name.endsWith("iterable.d.ts") ? text?.replace(OLD_ITERABLE, "$1<T, TReturn = any, TNext = any>") : text;
  }

  withImports(paths: Iterable<string>): Set<string> {
    const files = new Set(paths);
    for (const file of files) for (const module of this.modulesOf(file)) files.add(this.resolve(file, module) ?? file);
    return files;
  }

  modulesOf(path: string): string[] {
    const outline = this.outlines.get(path);
    return outline ? modulesOf(outline) : [];
  }
}

function withGenerated(committed: Snapshot, { clients }: PrismaClients): Snapshot {
  if (clients.length === 0) return committed;
  const files = new Map(committed.files);
  for (const client of clients) {
    for (const [path, text] of client.files) {
      const oid = digest(client.fingerprint + path);
      files.set(path, oid);
      committed.blobs.add(oid, text);
    }
  }
  return new Snapshot(files, committed.blobs);
}

function modulesOf(outline: Outline): string[] {
  return remembered(modulesByOutline, outline, () => {
    const modules = outline.definitions.flatMap(({ source, shape, body }) => [
      ...(source ? [source.module] : []),
      ...shape.modules,
      ...body.modules,
    ]);
    return [...new Set(modules)];
  });
}
