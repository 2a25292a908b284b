import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { folderOf, foldersAbove, within } from "../../symbols/folders.js";
import { remembered } from "../../symbols/maps.js";
import type { Project } from "../projects.js";
import { pathOf, type Snapshot } from "../snapshot.js";

/** What a tree's `.gitignore` files say of code that a build generates. */
export class Uncommitted {
  readonly #rules = new Map<string, Ignore>();

  constructor(private readonly snapshot: Snapshot) {}

  /** Whether an import would lead to a file that is never committed. */
  isImported(path: string, module: string, project: Project): boolean {
    return destinationsOf(path, module, project).some((stem) =>
      [stem, `${stem}.ts`, `${stem}.d.ts`, `${stem}/index.ts`].some((file) => this.#covers(file)),
    );
  }

  /** Whether a project may get globals from such a file, as from `next-env.d.ts`. */
  addsGlobalsTo({ path, includes }: Project): boolean {
    const isAbsent = (pattern: string) =>
      this.#covers(pattern.replace(/\*.*/, "any.ts")) ||
      (/^[^*]+\.ts$/.test(pattern) && !this.snapshot.files.has(pattern));
    const namesDeclarations = (folder: string) => /^[^#*!\n]+\.d\.ts\s*$/m.test(this.#textAt(folder));
    return includes.some(isAbsent) || foldersAbove(path).some(namesDeclarations);
  }

  #covers(path: string): boolean {
    if (!ignore.isPathValid(path)) return false;
    const rulesOf = (folder: string) => remembered(this.#rules, folder, () => ignore().add(this.#textAt(folder)));
    return foldersAbove(path).some((folder) => rulesOf(folder).ignores(path.slice(within(folder, "").length)));
  }

  #textAt(folder: string): string {
    return this.snapshot.text(within(folder, ".gitignore")) ?? "";
  }
}

/** Where in the tree an import points, with no extension. Empty for a package. */
export function destinationsOf(path: string, module: string, { options }: Project): string[] {
  if (module.startsWith(".")) return [posix.join(folderOf(path), module)];
  const base = pathOf(options.baseUrl ?? String(options.pathsBasePath ?? "/"));
  return Object.entries(options.paths ?? {}).flatMap(([pattern, places]) => {
    const [prefix = "", suffix] = pattern.split("*");
    const matches = suffix === undefined ? module === prefix : module.startsWith(prefix) && module.endsWith(suffix);
    const rest = module.slice(prefix.length, module.length - (suffix ?? "").length);
    const placed = (place: string) => (place.startsWith("/") ? pathOf(place) : posix.join(base, place));
    return matches ? places.map((place) => placed(place.replace("*", () => rest))) : [];
  });
}
