import { posix } from "node:path";
import { folderOf, foldersAbove, nearestTo, within } from "../../symbols/folders.js";
import { remembered } from "../../symbols/maps.js";
import { wordsIn } from "../../symbols/words.js";
import type { Item, Parameter, Role } from "../items.js";
import type { Resolving, Scopes } from "../language.js";
import { firstOf, found, type Location, locationsIn, type Meaning, missing, NOT_KNOWN, OUTSIDE } from "../meaning.js";
import { MODULE } from "../routes.js";
import { named, type SourceTree } from "../source-tree.js";
import { STANDARD_MODULES } from "./built-ins.js";
import { FIXTURE } from "./functions.js";

const INIT = "__init__.py";
/** A module that is compiled or generated leaves one of these. */
const OTHER_SOURCES = [".pyi", ".pyx", ".c", ".py.in"];

/** A module's path has no extension, so that it stands for a file and a package alike. */
export function pythonScopes(tree: SourceTree, resolver: Resolving): Scopes {
  const namespaces = new Map<string, boolean>();
  const roots = new Map<string, string[]>();
  const isPackage = (folder: string) => tree.has(within(folder, INIT));
  const filesOf = (path: string) => [within(path, INIT), `${path}.py`].filter((each) => tree.has(each));

  function moduleAt(path: string): Meaning {
    if (isPackage(path) || tree.has(`${path}.py`)) return { kind: "module", path };
    if (OTHER_SOURCES.some((extension) => tree.has(path + extension))) return NOT_KNOWN;
    const holdsCode = () =>
      [...tree.files.keys()].some((file) => file.endsWith(".py") && file.startsWith(within(path, "")));
    return tree.hasFolder(path) && remembered(namespaces, path, holdsCode) ? { kind: "module", path } : missing();
  }

  /** Where a top-level name may be imported from: beside a script or a package, or in a package anywhere else. */
  function topLevel(from: string, name: string): Meaning {
    const above = foldersAbove(from).filter((folder) => folder === "" || !isPackage(folder));
    const near = above.flatMap((folder) => [within(folder, name), within(folder, `src/${name}`)]);
    const packages = remembered(roots, name, () =>
      tree
        .filesNamed(INIT)
        .map(folderOf)
        .filter((folder) => posix.basename(folder) === name && !isPackage(folderOf(folder))),
    );
    const regular = near.find((path) => isPackage(path) || tree.has(`${path}.py`));
    const [far, rival] = nearestTo(from, packages);
    if (regular === undefined && rival !== undefined) return NOT_KNOWN;
    if (regular === undefined && STANDARD_MODULES.has(name)) return OUTSIDE;
    const path = regular ?? far;
    return path === undefined ? firstOf(near, moduleAt) : moduleAt(path);
  }

  /** A module's `__getattr__` mostly serves a few names, which the module spells out. */
  function mayGive({ path, item }: Location, name: string): boolean {
    const text = tree.text(path) ?? "";
    const isComputed = /\b(getattr|import_module)\(|\[name\]/.test(text.slice(item.bodyStart, item.end));
    return isComputed || wordsIn(text).includes(name);
  }

  function inFile(path: string, name: string, role: Role): Meaning {
    const source = tree.source(path);
    if (!source) return NOT_KNOWN;
    const own = found(locationsIn(path, named(source.top, name)));
    if (own) return own;
    const imported = resolver.throughWildcards(tree.definitions(path, "*"), name, role);
    if (imported.kind !== "missing") return imported;
    const [hook] = locationsIn(path, named(source.top, "__getattr__"));
    if (source.isOpen || (hook && mayGive(hook, name))) return NOT_KNOWN;
    return hook ? missing([...imported.doubts, { kind: "source", location: hook }]) : imported;
  }

  function inModule({ path }: { path: string }, name: string, role: Role): Meaning {
    const [file] = filesOf(path);
    const own = file === undefined ? missing() : inFile(file, name, role);
    const submodule = moduleAt(within(path, name));
    if (submodule.kind === "missing") return own;
    // `from . import users` in a package's own file binds the submodule.
    const isItself = ({ item: { route } }: Location) => route?.[0] === MODULE && route.at(-1) === name;
    if (own.kind !== "found") return submodule;
    if (own.locations.every((each) => isItself(each) && !each.item.route?.[1]?.endsWith(name))) return submodule;
    return role === "container" ? NOT_KNOWN : own;
  }

  /** A plug-in or `parametrize` may give it too, so it is never missing. */
  function fixture(from: string, name: string): Meaning {
    const files = [from, ...foldersAbove(from).map((folder) => within(folder, "conftest.py"))];
    if (new RegExp(`parametrize\\(\\s*[^)]*\\b${name}\\b`).test(tree.text(from) ?? "")) return NOT_KNOWN;
    const isFixture = (item: Item) => item.name === name && item.marks?.includes("fixture");
    const locations = files.flatMap((path) => locationsIn(path, tree.source(path)?.items ?? [], isFixture));
    return found(locations.filter(({ path }) => path === locations[0]?.path)) ?? NOT_KNOWN;
  }

  /** Undefined where a base cannot be read. */
  function fieldsOf(type: Location, depth = 0): Parameter[] | undefined {
    const bases = resolver.basesOf(type);
    if (bases.length !== type.item.bases?.length || depth > 20) return undefined;
    const inherited = bases.map((base) => fieldsOf(base, depth + 1));
    if (inherited.includes(undefined)) return undefined;
    const own = isRecord(type) ? type.item.members.filter(({ marks }) => marks?.includes("field")) : [];
    const fields = own.map(({ name, marks }) => ({
      name,
      isOptional: !marks?.includes("required"),
      by: marks?.includes("by name") ? ("name" as const) : undefined,
    }));
    const all = [...inherited.flatMap((each) => each ?? []), ...fields].filter(({ name }) => name !== "_");
    return [...new Map(all.map((field) => [field.name, field])).values()];
  }

  function constructors(type: Location, depth = 0): Meaning {
    const { path, item } = type;
    if (item.marks?.includes("rewritten") || named(item.members, "__new__").length > 0 || depth > 20) return NOT_KNOWN;
    const own = found(locationsIn(path, named(item.members, "__init__")));
    if (own) return { ...own, isBound: true };
    const bases = resolver.basesOf(type);
    const isPlain = !item.marks?.some((mark) => /Enum|Exception|own init/.test(mark));
    if (!isPlain || bases.length !== item.bases?.length || bases.length > 1) return NOT_KNOWN;
    if (bases[0] && !isRecord(type)) return constructors(bases[0], depth + 1);
    const parameters = fieldsOf(type);
    return (parameters && found([{ path, item: { ...item, signature: { parameters } } }])) ?? NOT_KNOWN;
  }

  return {
    name({ path, item }, name, role) {
      if (name.startsWith(FIXTURE)) return fixture(path, name.slice(FIXTURE.length));
      // A class's own names are seen from its statements, and not from its methods.
      const suite = item.kind === "function" ? undefined : item.parent;
      const siblings = named(suite?.members ?? [], name).filter(
        (other) => other.start < item.start && !other.isImplicit,
      );
      return found(locationsIn(path, siblings)) ?? inFile(path, name, role);
    },
    module({ path }, specifier) {
      const [, dots = "", rest = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
      const names = rest.split(".").filter(Boolean);
      const folder = foldersAbove(path)[dots.length - 1];
      if (dots !== "") return folder === undefined ? NOT_KNOWN : moduleAt(names.reduce(within, folder));
      const top = topLevel(path, names[0] ?? "");
      return top.kind === "module" ? moduleAt(names.slice(1).reduce(within, top.path)) : top;
    },
    inModule,
    filesOf: ({ path }) => filesOf(path),
    // A star imports only what `__all__` lists, where that is one plain list.
    isVisible({ path, item }, from) {
      if (from.item.form !== "wildcard") return true;
      const [list, more] = tree.text(path)?.split("__all__").slice(1) ?? [];
      if (list === undefined) return !item.name.startsWith("_");
      const names = more === undefined ? /^[^=\n]*=\s*[[(]([^*\])]*)[\])]\s*$/m.exec(list) : undefined;
      return names?.index !== 0 || wordsIn(names[1] ?? "").includes(item.name);
    },
    constructors: (type) => constructors(type),
  };
}

function isRecord({ item }: Location): boolean {
  return item.marks?.some((mark) => mark === "dataclass" || mark === "NamedTuple") ?? false;
}
