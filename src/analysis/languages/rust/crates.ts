import { posix } from "node:path";
import { folderOf, foldersAbove, nearestTo, within } from "../../symbols/folders.js";
import { remembered } from "../../symbols/maps.js";
import type { Item } from "../items.js";
import type { Location, Module } from "../meaning.js";
import type { SourceTree } from "../source-tree.js";

const ROOT = /(^|\/)(lib|main|build|(bin|tests|examples|benches)\/[^/]+)\.rs$/;

/** Which file is which module, and which crate it lies in. */
export class Crates {
  readonly #parents = new Map<string, string | null>();
  readonly #files = new Map<string, string[]>();
  #libraries?: { name: string; root: string }[];

  constructor(private readonly tree: SourceTree) {}

  moduleOf({ path, item }: Location): Module {
    let around: Item | undefined = item.parent;
    while (around && around.form !== "module") around = around.parent;
    return { kind: "module", path, item: around };
  }

  /** The file of `mod name;` inside a module. */
  child({ path, item }: Module, name: string): string | undefined {
    const inline: string[] = [];
    for (let around = item; around; around = around.parent) inline.unshift(around.name);
    const isFolder = posix.basename(path) === "mod.rs" || !this.#parentFile(path);
    const folders = isFolder ? [folderOf(path), path.slice(0, -3)] : [path.slice(0, -3)];
    return folders
      .map((folder) => [...inline, name].reduce(within, folder))
      .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`])
      .find((file) => this.tree.has(file));
  }

  parent({ path, item }: Module): Module | undefined {
    if (item) return this.moduleOf({ path, item });
    const file = this.#parentFile(path);
    return file === undefined ? undefined : { kind: "module", path: file };
  }

  /** From a module up to its crate's root. Undefined where no chain of `mod` leads to a root. */
  lineage(module: Module): Module[] | undefined {
    const modules = [module];
    for (const each of modules) {
      const parent = this.parent(each);
      if (parent && modules.length < 50) modules.push(parent);
    }
    return this.#isRoot(modules.at(-1)?.path ?? "") ? modules : undefined;
  }

  /** The root of a library in this tree. */
  library(from: string, name: string): string | undefined {
    const roots = this.#allLibraries().filter((each) => each.name === name && this.tree.has(each.root));
    const paths = roots.map(({ root }) => root);
    return nearestTo(from, paths)[0];
  }

  /** Whether the package that holds a file names a crate in its manifest. */
  dependsOn(path: string, name: string): boolean {
    const manifest = this.tree.text(within(this.#packageOf(path), "Cargo.toml")) ?? "";
    return new RegExp(`(^\\s*|dependencies\\.)${name}\\s*[=.\\]]`, "m").test(manifest.replaceAll("-", "_"));
  }

  /** Every source file of the package that holds this one. */
  filesAround(path: string): string[] {
    const home = this.#packageOf(path);
    const prefix = within(home, "");
    return remembered(this.#files, home, () =>
      [...this.tree.files.keys()].filter((file) => file.endsWith(".rs") && file.startsWith(prefix)),
    );
  }

  #isRoot(path: string): boolean {
    return ROOT.test(path) || this.#allLibraries().some(({ root }) => root === path);
  }

  #allLibraries(): { name: string; root: string }[] {
    this.#libraries ??= this.tree.filesNamed("Cargo.toml").map((manifest) => {
      const text = this.tree.text(manifest) ?? "";
      const title = setting(text, "lib", "name") ?? setting(text, "package", "name") ?? "";
      const root = posix.join(folderOf(manifest), setting(text, "lib", "path") ?? "src/lib.rs");
      return { name: title.replaceAll("-", "_"), root };
    });
    return this.#libraries;
  }

  #packageOf(path: string): string {
    return foldersAbove(path).find((folder) => this.tree.has(within(folder, "Cargo.toml"))) ?? "";
  }

  #parentFile(path: string): string | undefined {
    return (
      remembered(this.#parents, path, () => {
        const stem = path.replace(/(\/mod)?\.rs$/, "");
        const [folder, name] = [folderOf(stem), posix.basename(stem)];
        const usual = [`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((file) => within(folder, file))];
        const candidates = [...usual, ...this.tree.filesIn(folder).filter((file) => this.#isRoot(file))];
        const declares = (file: string) =>
          /^\w+$/.test(name) && new RegExp(`\\bmod\\s+(r#)?${name}\\s*;`).test(this.tree.text(file) ?? "");
        return candidates.find((file) => file !== path && declares(file)) ?? null;
      }) ?? undefined
    );
  }
}

/** A manifest that the merge has broken is another rule's finding, so this reads one key and nothing else. */
function setting(manifest: string, table: string, key: string): string | undefined {
  const section = manifest.split(/^\s*(?=\[)/m).find((each) => each.startsWith(`[${table}]`));
  return new RegExp(`^\\s*${key}\\s*=\\s*["']([^"']+)`, "m").exec(section ?? "")?.[1];
}
