import { Graph } from "../symbols/graph.js";
import { remembered } from "../symbols/maps.js";
import type { Outline } from "../symbols/outline.js";
import { isInstalled, isTypeScript } from "./file-kinds.js";
import { type Layout, layoutOf } from "./layout.js";
import type { Project } from "./projects.js";
import type { Snapshot } from "./snapshot.js";

const modulesByOutline = new WeakMap<Outline, string[]>();

export interface Interest {
  edited: string[];
  isIgnored(path: string): boolean;
}

/** One tree, read: its projects, its files' outlines and the graph between them. */
export class Tree {
  readonly graph: Graph;
  readonly #covered = new Map<Project, Set<string>>();
  readonly #reachesOutside = new Map<string, boolean>();

  private constructor(
    readonly snapshot: Snapshot,
    readonly layout: Layout,
    readonly outlines: Map<string, Outline>,
  ) {
    this.graph = new Graph(outlines, (path, module) => this.resolve(path, module));
  }

  /** Reads all TypeScript, and only so much else as a project names, an import reaches or the merge has edited. */
  static async read(snapshot: Snapshot, { edited, isIgnored }: Interest): Promise<Tree> {
    const layout = await layoutOf(snapshot);
    const outlines = new Map<string, Outline>();
    const typeScript = [...snapshot.files.keys()].filter((path) => isTypeScript(path) && !isInstalled(path));
    const roots = [...typeScript, ...layout.projects.flatMap(({ files }) => [...files]), ...edited];
    // An ignored file is still read for its types, if it is imported or declares globals.
    const seen = new Set(roots.filter((path) => !isIgnored(path) || path.endsWith(".d.ts")));
    for (let wave = [...seen]; wave.length > 0; ) {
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
    return new Tree(snapshot, layout, outlines);
  }

  /** A file that is too large to read is like a package that is not installed. */
  resolve(path: string, module: string): string | undefined {
    const resolved = this.layout.resolve(path, module);
    return resolved !== undefined && this.outlines.has(resolved) ? resolved : undefined;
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

  /** Whether some type in this file may come from a package that is not here. */
  reachesOutside(path: string): boolean {
    return remembered(this.#reachesOutside, path, () => this.#findsPackage(path));
  }

  #findsPackage(path: string): boolean {
    const files = new Set([path]);
    for (const file of files) {
      for (const module of this.modulesOf(file)) {
        const imported = this.resolve(file, module);
        if (imported === undefined) return true;
        files.add(imported);
      }
    }
    return false;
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
