import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { GapKind } from "../../../messages/findings/packages.js";
import { labelOf } from "../../../packages/lock.js";
import { folderOf, foldersAbove, within } from "../../symbols/folders.js";
import { remembered } from "../../symbols/maps.js";
import type { Definition } from "../../symbols/outline.js";
import { isAsset } from "../file-kinds.js";
import { isInWorkspace } from "../packages.js";
import type { Project } from "../projects.js";
import type { Tree } from "../tree.js";
import { clientOf, globalPackagesOf, providerOf } from "./changes.js";
import { PRISMA_CLIENT } from "./prisma-clients.js";
import { destinationsOf, Uncommitted } from "./uncommitted.js";

/** Modules that a framework provides or compiles. */
const VIRTUAL = /^[$#~]|^[\w-]+:|\.(vue|svelte|astro|mdx?|graphql|gql|ya?ml)$/;

/** Something whose types the compiler has not seen as the project's own would. */
export interface Gap {
  kind: GapKind;
  /** A package or a module. */
  name: string;
  /** The file to name it under. */
  path: string;
}

/** With one of these there are types, if not quite the right ones. */
const INEXACT: GapKind[] = ["patched", "other-prisma"];

/** What is not known of one tree's files. Ask it after the compiler has read them, since only that opens packages. */
export class Gaps {
  readonly #uncommitted: Uncommitted;
  readonly #direct = new Map<string, Gap[]>();
  readonly #deep = new Map<string, boolean>();
  readonly #global = new Map<Project, Gap[]>();
  readonly #mayLackGlobals = new Map<Project, boolean>();
  #unresolvedOnTarget?: Set<string>;

  /** An import that `target` cannot follow either is taken for generated code, and not for a mistake. */
  constructor(
    private readonly tree: Tree,
    private readonly target: Tree,
  ) {
    this.#uncommitted = new Uncommitted(tree.snapshot);
  }

  /** Whether all that a file reaches is known, at any depth, with its project's config and named globals. */
  isKnown(path: string): boolean {
    const project = this.tree.checkerOf(path);
    if (!project || project.path === "" || project.problem !== undefined) return false;
    return !this.lacksTypes(path) && !this.lacksJsx(path) && this.#ofGlobals(project).length === 0;
  }

  /** Whether some type that a file imports, at any depth, is unknown. */
  lacksTypes(path: string): boolean {
    return remembered(this.#deep, path, () => {
      for (const file of this.tree.withImports([path])) if (this.#of(file).length > 0) return true;
      return false;
    });
  }

  /** Whether a file may hold JSX, and no library says what that means. */
  lacksJsx(path: string): boolean {
    const { tree } = this;
    if (!path.endsWith("x") || tree.graph.named("", "JSX").length > 0) return false;
    const pragma = /@jsxImportSource\s+(\S+)/.exec(tree.snapshot.text(path) ?? "")?.[1];
    const library = pragma ?? tree.checkerOf(path)?.options.jsxImportSource ?? "react";
    if (tree.resolve(path, `${library}/jsx-runtime`) !== undefined) return false;
    return tree.installation.providers(path, providerOf(library)).length === 0 || this.isAbsent(path, library);
  }

  /** Whether a name may be declared where nothing points: in a generated file, or by a package that another file loads. */
  mayLackGlobals(path: string): boolean {
    const project = this.tree.checkerOf(path);
    if (!project || !this.isKnown(path)) return true;
    return remembered(this.#mayLackGlobals, project, () => {
      const isOfPackage = ({ kind }: Gap) => kind !== "generated" && !INEXACT.includes(kind);
      const files = [...this.tree.coveredBy(project)];
      const { dependencies } = this.tree.installation.packages;
      const declared = foldersAbove(project.path).flatMap((folder) => Object.keys(dependencies.get(folder) ?? {}));
      const isUnlocked = (name: string) =>
        !isInWorkspace(this.tree.installation.packages, project.path, name) &&
        this.tree.installation.providers(project.path, name).length === 0;
      return (
        declared.some(isUnlocked) ||
        this.#uncommitted.addsGlobalsTo(project) ||
        files.some((file) => this.#of(file).some(isOfPackage))
      );
    });
  }

  /** Whether an import leads to no types, through no fault of the code. */
  isAbsent(path: string, module: string): boolean {
    const provider = providerOf(module);
    const labels = this.tree.installation.providers(path, provider).map(({ placed }) => labelOf(placed.locked));
    const names = [module, provider, ...labels];
    return this.ofImport(path, module).some(({ kind, name }) => !INEXACT.includes(kind) && names.includes(name));
  }

  /** Whether a module is only loaded, and no install has it. A framework provides such a one, as with `server-only`. */
  isMarker(path: string, module: string): boolean {
    const { tree, target } = this;
    const imports = tree.outlines.get(path)?.definitions.filter(({ source }) => source?.module === module) ?? [];
    const isLoadedAlone = ({ source, kind }: Definition) => kind === "import" && source?.name === undefined;
    const isLocked = ({ installation }: Tree) => installation.providers(path, providerOf(module)).length > 0;
    const isBare = this.#isBare(path, module);
    const isAmbient = tree.outlines.get(path)?.isAmbient;
    return isBare && !isAmbient && imports.length > 0 && imports.every(isLoadedAlone) && ![tree, target].some(isLocked);
  }

  /** Every gap that some of these files reach. */
  reachedFrom(paths: string[]): Gap[] {
    const projects = new Set(paths.flatMap((path) => this.tree.checkerOf(path) ?? []));
    const imported = [...this.tree.withImports(paths)].flatMap((path) => this.#of(path));
    return [...imported, ...[...projects].flatMap((project) => this.#ofGlobals(project))];
  }

  ofImport(path: string, module: string): Gap[] {
    const { tree } = this;
    if (tree.resolve(path, module) !== undefined) return [];
    const client = clientOf(tree, path, module);
    if (client) {
      const [schema = path] = client.schemas;
      const own: Gap[] = client.isExact ? [] : [{ kind: "other-prisma", name: PRISMA_CLIENT, path: schema }];
      return [...own, ...(this.#ofPackage(schema, PRISMA_CLIENT) ?? [])];
    }
    if (tree.layout.resolve(path, module) !== undefined) return [{ kind: "unread", name: module, path }];
    if (isAsset(module)) return [];
    const generated: Gap[] = [{ kind: "generated", name: module, path }];
    if (isInWorkspace(tree.installation.packages, path, module)) return [{ kind: "no-source", name: module, path }];
    const ofPackage = module.startsWith(".") ? undefined : this.#ofPackage(path, providerOf(module));
    if (ofPackage) return module === PRISMA_CLIENT && ofPackage.length === 0 ? generated : ofPackage;
    if (isBuiltin(module)) return [{ kind: "unread", name: module, path }];
    const lock = tree.installation.source && tree.installation.locks.at(folderOf(path));
    // The lock file may hold a package that no manifest names.
    if (lock && !lock.layout && this.#isBare(path, module)) {
      return [{ kind: "unreadable-lock", name: module, path: lock.path }];
    }
    if (this.isMarker(path, module)) return [];
    const isDeclared = tree.graph.imported(path, { module }).some(({ definition }) => !definition.isAugmentation);
    return !isDeclared && this.#isGenerated(path, module) ? generated : [];
  }

  #of(path: string): Gap[] {
    return remembered(this.#direct, path, () => this.tree.modulesOf(path).flatMap((one) => this.ofImport(path, one)));
  }

  #ofGlobals(project: Project): Gap[] {
    return remembered(this.#global, project, () => {
      const { tree } = this;
      const named = project.options.types ?? [];
      const ofPackages = globalPackagesOf(tree, project).flatMap(({ from, name }) => {
        const isMissing = named.some((type) => providerOf(type) === name) && !tree.hasOwnTypes(project, name);
        return this.#ofPackage(from, name) ?? (isMissing ? [{ kind: "generated" as const, name, path: from }] : []);
      });
      const ambient = [...tree.withImports(tree.ambientFilesOf(project))].flatMap((path) => this.#of(path));
      // Generated code adds no global through a file that merely imports it.
      return [...ofPackages, ...ambient.filter(({ kind }) => kind !== "generated" && kind !== "other-prisma")];
    });
  }

  /** Undefined where nothing says that a package of this name is installed. */
  #ofPackage(path: string, name: string): Gap[] | undefined {
    const { installation } = this.tree;
    const { dependencies } = installation.packages;
    const providers = installation.providers(path, name);
    const owner = foldersAbove(path).find((folder) =>
      [name, `@types/${name}`].some((one) => Object.hasOwn(dependencies.get(folder) ?? {}, one)),
    );
    if (owner !== undefined) {
      const [lock, manifest] = [installation.source && installation.locks.at(owner), within(owner, "package.json")];
      if (!installation.source) return [{ kind: "off", name, path: manifest }];
      if (!lock?.members.includes(owner)) return [{ kind: "no-lock", name, path: manifest }];
      if (!lock.layout) return [{ kind: "unreadable-lock", name, path: lock.path }];
      if (providers.length === 0) return [{ kind: "not-locked", name, path: lock.path }];
    }
    if (providers.length === 0) return undefined;
    return providers.flatMap(({ layout, placed }) => {
      const lockFile = installation.locks.at(layout.root)?.path ?? "";
      const reached = [...installation.problems].filter(([other]) => layout.closureOf(placed).has(other));
      return reached.map(([{ locked }, kind]) => ({ kind, name: labelOf(locked), path: lockFile }));
    });
  }

  /** Whether an import names a package, and no path or alias. */
  #isBare(path: string, module: string): boolean {
    return destinationsOf(path, module, this.tree.layout.projectOf(path)).length === 0;
  }

  #isGenerated(path: string, module: string): boolean {
    const { tree, target } = this;
    const project = tree.layout.projectOf(path);
    const isBare = this.#isBare(path, module);
    // Some installs hoist what only another package depends on.
    const isHoisted = () =>
      tree.installation.locks
        .above(path)
        .some(({ packages }) => [...packages].some(({ locked }) => locked.name === providerOf(module)));
    if ((isBare || /\.\w+$/.test(module)) && VIRTUAL.test(module)) return true;
    if (this.#uncommitted.isImported(path, module, project) || (isBare && isHoisted())) return true;
    this.#unresolvedOnTarget ??= new Set(
      [...target.outlines.keys()].flatMap((file) =>
        target
          .modulesOf(file)
          .filter((one) => target.layout.resolve(file, one) === undefined)
          .filter((one) => target.installation.providers(file, providerOf(one)).length === 0)
          .map((one) => meaningOf(file, one)),
      ),
    );
    return this.#unresolvedOnTarget.has(meaningOf(path, module));
  }
}

function meaningOf(path: string, module: string): string {
  return module.startsWith(".") ? `/${posix.join(folderOf(path), module)}` : module;
}
