import { posix } from "node:path";
import { ts } from "ts-morph";
import { folderOf, foldersAbove } from "../symbols/folders.js";
import type { Installation } from "./dependencies/installation.js";
import { isConfig, isInstalled, isTypeScript } from "./file-kinds.js";
import type { FileSystem } from "./file-system.js";
import { versionAt } from "./packages.js";
import { fileNameOf, pathOf, type Snapshot } from "./snapshot.js";

// A config that cannot be read, one that is not found, and a circle of `extends`.
const BROKEN_EXTENDS = new Set([5083, 6053, 18000]);

/** For TypeScript with no config above it: whatever a modern bundler or runtime would accept. */
const DEFAULT_OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  resolveJsonModule: true,
  types: ["*"],
};

export interface Project {
  /** Its config file. Empty for the files that have none. */
  path: string;
  options: ts.CompilerOptions;
  /** What its `files` and `include` name. It also covers what those import. */
  files: Set<string>;
  /** Those two lists themselves, from the tree's root. */
  includes: string[];
  /** Other configs extend it, so it may never be run itself. */
  isBase?: boolean;
  /** What kept its config from being read in full. */
  problem?: string;
}

interface Config extends Project {
  references: string[];
  extended: string[];
}

/** Every project of a tree. Of two that hold a file, the earlier is the one that checks it. */
export function projectsOf(snapshot: Snapshot, fileSystem: FileSystem, installation: Installation): Project[] {
  const own = [...snapshot.files.keys()].filter((path) => !isInstalled(path));
  const paths = new Set(own.filter(isConfig));
  const configs: Config[] = [];
  for (const path of paths) {
    const config = readConfig(path, fileSystem, installation);
    configs.push(config);
    for (const reference of config.references) if (snapshot.files.has(reference)) paths.add(reference);
  }

  const referenced = configs.flatMap(({ references }) => references);
  const extended = new Set(configs.flatMap((config) => config.extended));
  const isMain = (path: string) => /^[jt]sconfig\.json$/.test(posix.basename(path));
  const rank = ({ path }: Config) => (isMain(path) ? 0 : referenced.includes(path) ? 1 : 2);
  const depth = ({ path }: Config) => foldersAbove(path).length;
  const projects = configs
    // A base config names no files, which would read as naming them all.
    .filter((config) => rank(config) < 2 || !extended.has(config.path))
    .map((config) => ({ ...config, isBase: extended.has(config.path) }))
    .toSorted((a, b) => depth(b) - depth(a) || rank(a) - rank(b));

  const configured = new Set(projects.map(({ path }) => folderOf(path)));
  const isLoose = (path: string) => isTypeScript(path) && !foldersAbove(path).some((folder) => configured.has(folder));
  return [...projects, { path: "", options: DEFAULT_OPTIONS, files: new Set(own.filter(isLoose)), includes: [] }];
}

function readConfig(path: string, fileSystem: FileSystem, installation: Installation): Config {
  const fileName = fileNameOf(path);
  const json = ts.readJsonConfigFile(fileName, (name) => fileSystem.readFile(name) ?? "");
  const parsed = ts.parseJsonSourceFileConfigFileContent(json, fileSystem, posix.dirname(fileName), {}, fileName);
  const problem = ts
    .getConfigFileParsingDiagnostics(parsed)
    .find(({ code }) => code < 2000 || BROKEN_EXTENDS.has(code));
  const locked = installation.providers(path, "typescript")[0]?.placed.locked.version;
  const version = locked ?? versionAt(installation.packages, path, "typescript") ?? "";
  const [isOld, isNew] = [/^\D*[1-5](\.|$)/.test(version), /^\D*([6-9]|\d\d)(\.|$)/.test(version)];
  const hasModules = (parsed.options.target ?? 0) >= ts.ScriptTarget.ES2015;
  // TypeScript 6 changed these defaults, and an older project runs a compiler that has the earlier ones.
  const defaults = {
    ...(isOld && !problem && { strict: false, ...(hasModules && { module: ts.ModuleKind.ES2015 }) }),
    ...(!isNew && { types: ["*"] }),
  };
  const named: unknown[] = [parsed.raw?.include, parsed.raw?.files].flat();
  return {
    path,
    options: { ...defaults, ...parsed.options },
    files: new Set(parsed.fileNames.map(pathOf)),
    includes: named
      .filter((name) => typeof name === "string")
      .map((name) => pathOf(posix.resolve(fileName, "..", name))),
    problem: problem && ts.flattenDiagnosticMessageText(problem.messageText, " "),
    references: (parsed.projectReferences ?? []).map((reference) => pathOf(ts.resolveProjectReferencePath(reference))),
    extended: (json.extendedSourceFiles ?? []).map((name) => pathOf(fileSystem.realpath(name))),
  };
}
