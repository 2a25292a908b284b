// How packages and generated clients differ between two trees.
import { isBuiltin } from "node:module";
import { labelOf } from "../../../packages/lock.js";
import { remembered } from "../../symbols/maps.js";
import { packageOf } from "../packages.js";
import type { Project } from "../projects.js";
import type { Tree } from "../tree.js";
import { PRISMA_CLIENT, type PrismaClient } from "./prisma-clients.js";

/** A changed package or Prisma schema, which gives an import other types though no source changed. */
export interface DependencyChange {
  /** The lock file or the schemas that say so. */
  paths: string[];
  /** For a package: its name, and the versions that each tree has. */
  name?: string;
  before?: string;
  after?: string;
}

/** The generated client that an import leads to, by its path or through Prisma's package. */
export function clientOf(tree: Tree, path: string, module: string): PrismaClient | undefined {
  const { clients } = tree.prisma;
  if (clients.length === 0) return undefined;
  const folder = module.startsWith(PRISMA_CLIENT) && tree.installation.providers(path, PRISMA_CLIENT)[0]?.placed.folder;
  const file = folder
    ? folder.replace(/@prisma\/client$/, ".prisma/client/index.d.ts")
    : tree.layout.resolve(path, module);
  return clients.find(({ files }) => files.has(file ?? ""));
}

/** The package that gives a module its types. */
export function providerOf(module: string): string {
  return isBuiltin(module) ? "@types/node" : packageOf(module);
}

/** The packages that apply to all of a project's files with no import. */
export function globalPackagesOf(tree: Tree, project: Project): { from: string; name: string }[] {
  const { types = [], jsx, jsxImportSource = "react" } = project.options;
  const automatic = types.includes("*") ? tree.typePackagesAt(project.path) : [];
  const names = [...types.filter((name) => !/^[*.]/.test(name)), ...automatic, ...(jsx ? [jsxImportSource] : [])];
  return [...new Set(names.map(packageOf))].map((name) => ({ from: project.path, name }));
}

export class DependencyChanges {
  readonly #globals = new Map<Project, DependencyChange[]>();

  constructor(
    private readonly merged: Tree,
    private readonly parent: Tree,
  ) {}

  ofImport(path: string, module: string): DependencyChange | undefined {
    if (this.merged.resolve(path, module) !== undefined) return undefined;
    const [client, earlier] = [this.merged, this.parent].map((tree) => clientOf(tree, path, module));
    if (client?.fingerprint !== earlier?.fingerprint) return { paths: (client ?? earlier)?.schemas ?? [] };
    return this.#ofPackage(path, client ? PRISMA_CLIENT : providerOf(module));
  }

  /** Those that bear on every file of a project. */
  ofGlobals(project: Project): DependencyChange[] {
    return remembered(this.#globals, project, () => {
      const { merged, parent } = this;
      const named = [merged, parent].flatMap((tree) => globalPackagesOf(tree, project));
      return [
        ...[...named, { from: project.path, name: "typescript" }].map(({ from, name }) => this.#ofPackage(from, name)),
        ...merged
          .ambientFilesOf(project)
          .flatMap((path) => merged.modulesOf(path).map((one) => this.ofImport(path, one))),
      ].flatMap((dependency) => (dependency?.name === undefined ? [] : dependency));
    });
  }

  #ofPackage(path: string, name: string): DependencyChange | undefined {
    const [now = [], then = []] = [this.merged, this.parent].map(({ installation }) =>
      installation.providers(path, name),
    );
    const fingerprint = (found: typeof now) => found.map(({ layout, placed }) => layout.fingerprintOf(placed)).join();
    if (fingerprint(now) === fingerprint(then)) return undefined;
    const labels = (found: typeof now) => found.map(({ placed }) => labelOf(placed.locked));
    const only = (these: string[], those: string[]) => these.find((label) => !those.includes(label));
    const [tree, layout] = now[0] ? [this.merged, now[0].layout] : [this.parent, then[0]?.layout];
    const lockFile = tree.installation.locks.at(layout?.root ?? "")?.path ?? "";
    return { paths: [lockFile], name, before: only(labels(then), labels(now)), after: only(labels(now), labels(then)) };
  }
}
