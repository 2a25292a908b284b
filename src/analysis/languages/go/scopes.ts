import { posix } from "node:path";
import { folderOf, foldersAbove, nearestTo, within } from "../../symbols/folders.js";
import { grouped, remembered } from "../../symbols/maps.js";
import type { Resolving, Scopes } from "../language.js";
import { found, type Location, locationsIn, type Meaning, missing, NOT_KNOWN, OPEN, OUTSIDE } from "../meaning.js";
import type { SourceTree } from "../source-tree.js";

const SYSTEMS =
  "aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos";
const MACHINES = "386|amd64|arm|arm64|loong64|mips\\w*|ppc64\\w*|riscv64|s390x|wasm";
const SUFFIX = new RegExp(`(?<=_)(?:(${SYSTEMS})(?:_(?:${MACHINES}))?|(?:${MACHINES}))(?=(?:_test)?\\.go$)`);
const ONE_SYSTEM = new RegExp(`^(?:${SYSTEMS})$`);
/** Android builds Linux's files too, and so on. */
const KIN: Record<string, string> = { android: "linux", ios: "darwin", illumos: "solaris" };

/** A package seldom defines these, and to make sure would take a look at each of its files. */
const PREDECLARED = /^(len|append|error|string|int|bool|byte|any|panic)$/;

/** A module's path is its package's folder. */
export function goScopes(tree: SourceTree, resolver: Resolving): Scopes {
  const definitions = new Map<string, { locations: Location[]; isWhole: boolean }>();
  const requirements = new Map<string, string[]>();
  const importsByFile = new Map<string, Map<string, Location[]>>();
  const packageNames = new Map<string, string>();
  let modules: { folder: string; name: string }[] | undefined;

  const isTest = (path: string) => path.endsWith("_test.go");
  const filesOf = (folder: string) => tree.filesIn(folder).filter((path) => /(^|\/)[^_./][^/]*\.go$/.test(path));
  const isLeftOut = (path: string) => /^ignore\b/.test(tree.source(path)?.condition ?? "");

  function conditionOf(path: string): string {
    return [SUFFIX.exec(path)?.[0], tree.source(path)?.condition].filter(Boolean).join(" && ");
  }

  function systemOf(path: string): string | undefined {
    const system = SUFFIX.exec(path)?.[1] ?? ONE_SYSTEM.exec(tree.source(path)?.condition ?? "")?.[0];
    return system && (KIN[system] ?? system);
  }

  /** Whatever bears a name at the top of a folder's files. `isWhole` is false if one of those cannot be read. */
  function definedIn(folder: string, name: string): { locations: Location[]; isWhole: boolean } {
    return remembered(definitions, `${folder}\0${name}`, () => {
      const pattern = new RegExp(`(?:(?:func|type|var|const)[\\s(]+|[),;]\\s*|^\\s*)${name}(?![\\w.:])`, "m");
      const paths = tree.mentioning(filesOf(folder), name, pattern);
      const locations = paths.flatMap((path) => tree.definitions(path, name));
      return {
        locations: locations.filter(({ item }) => item.form !== "import"),
        isWhole: paths.every((path) => tree.source(path)),
      };
    });
  }

  function isSamePackage(one: string, other: string): boolean {
    if (one === other) return true;
    return tree.source(one)?.package === tree.source(other)?.package && !isLeftOut(one) && !isLeftOut(other);
  }

  function isBuiltWith(user: string, path: string): boolean {
    const [ours, theirs] = [systemOf(user), systemOf(path)];
    return isSamePackage(user, path) && (isTest(user) || !isTest(path)) && (!ours || !theirs || ours === theirs);
  }

  function lookUp(folder: string, name: string, isSeen: (path: string) => boolean): Meaning {
    const { locations, isWhole } = definedIn(folder, name);
    if (!isWhole) return NOT_KNOWN;
    return found(locations.filter(({ path, item }) => item.owner === undefined && isSeen(path))) ?? missing();
  }

  /** Whether the nearest `go.mod` requires a module that may hold this package. */
  function isRequired(from: string, specifier: string): boolean {
    const manifest = foldersAbove(from)
      .map((folder) => within(folder, "go.mod"))
      .find((path) => tree.has(path));
    const required = remembered(requirements, manifest ?? "", () =>
      Array.from((tree.text(manifest ?? "") ?? "").matchAll(/(?<=\s)(\S+) +v\d/g), ([, name]) => `${name}/`),
    );
    return required.some((name) => `${specifier}/`.startsWith(name));
  }

  function module({ path: from }: Location, specifier: string): Meaning {
    modules ??= tree.filesNamed("go.mod").map((path) => ({
      folder: folderOf(path),
      name: /^\s*module\s+"?([^\s"]+)/m.exec(tree.text(path) ?? "")?.[1] ?? "",
    }));
    const holders = modules.filter(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    const longest = Math.max(...holders.map(({ name }) => name.length));
    const folders = holders.filter(({ name }) => name.length === longest).map(({ folder }) => folder);
    const [root] = nearestTo(from, folders);
    const elsewhere = () => (isRequired(from, specifier) ? OUTSIDE : missing());
    if (root === undefined) return elsewhere();
    const path = specifier.length === longest ? root : within(root, specifier.slice(longest + 1));
    return filesOf(path).length > 0 ? { kind: "module", path } : elsewhere();
  }

  function boundName(location: Location): string {
    const { name, marks, route } = location.item;
    const imported = marks?.includes("named") ? undefined : module(location, route?.[1] ?? "");
    if (imported?.kind !== "module") return name;
    return remembered(packageNames, imported.path, () => {
      const texts = filesOf(imported.path).map((path) => (isTest(path) ? "" : (tree.text(path) ?? "")));
      const names = texts.flatMap((text) => /^package\s+(\w+)/m.exec(text)?.[1] ?? []);
      const folderName = posix.basename(imported.path);
      return names.includes(folderName) ? folderName : (names.find((each) => each !== "main") ?? name);
    });
  }

  return {
    name({ path }, name, role) {
      const top = tree.source(path)?.top ?? [];
      const allImports = () => locationsIn(path, top, ({ form }) => form === "import");
      const imports = remembered(importsByFile, path, () => grouped(allImports(), boundName));
      const imported = found(imports.get(name) ?? []);
      if (!imported && PREDECLARED.test(name)) return NOT_KNOWN;
      const meaning = imported ?? lookUp(folderOf(path), name, (other) => isBuiltWith(path, other));
      return meaning.kind === "missing" ? resolver.throughWildcards(tree.definitions(path, "*"), name, role) : meaning;
    },
    module,
    filesOf: ({ path }) => filesOf(path).slice(0, 1),
    // A test file may export more of its package to the tests beside it.
    inModule: ({ path }, name) =>
      lookUp(path, name, (file) => !isLeftOut(file) && !tree.source(file)?.package?.endsWith("_test")),
    attached: ({ path, item }, name) =>
      definedIn(folderOf(path), name).locations.filter(
        (location) => location.item.owner === item.name && isSamePackage(path, location.path),
      ),
    doubtsOn: ({ path }, name) => (definedIn(folderOf(path), name).isWhole ? [] : [OPEN]),
    rivals({ path, item }) {
      if (item.form === "import") return [];
      const [own, { locations }] = [conditionOf(path), definedIn(folderOf(path), item.name)];
      const isBuiltToo = (other: string) => own === "" || [own, ""].includes(conditionOf(other));
      return locations.filter((location) => isSamePackage(path, location.path) && isBuiltToo(location.path));
    },
    boundName,
  };
}
