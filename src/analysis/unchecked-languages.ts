import { posix } from "node:path";
import { type Change, pathsOf } from "../git/trees.js";
import { noAnalysisFor } from "../messages/findings/analysis.js";
import type { Unchecked } from "../model/verdict.js";
import { listingOf } from "./languages/all.js";
import type { Merge } from "./merge.js";

const MOST_FOLDERS = 10;

/** Languages on one line call each other directly, so a change in one can break another. */
const FAMILIES: Record<string, string>[] = [
  { C: "c h", "C++": "cc cpp cxx hh hpp hxx", "Objective-C": "m mm", CUDA: "cu cuh" },
  { Java: "java", Kotlin: "kt kts", Scala: "scala", Groovy: "groovy", Clojure: "clj cljc cljs" },
  { "C#": "cs", "F#": "fs", "Visual Basic": "vb" },
  { Elixir: "ex exs", Erlang: "erl hrl" },
  { Python: "py", Cython: "pyx pxd" },
  { Ruby: "rb rake" },
  { PHP: "php" },
  { Swift: "swift" },
  { Dart: "dart" },
  { Haskell: "hs" },
  { OCaml: "ml mli" },
  { Elm: "elm" },
  { Lua: "lua" },
  { Perl: "pl pm" },
  { R: "r" },
  { Julia: "jl" },
  { Zig: "zig" },
  { Nim: "nim" },
  { Nix: "nix" },
  { Fortran: "f f90 f95" },
  { Solidity: "sol" },
  { Shell: "sh bash zsh" },
  { PowerShell: "ps1 psm1" },
  { SQL: "sql" },
  { Terraform: "tf" },
  { "Protocol Buffers": "proto" },
  { GraphQL: "graphql gql" },
  { Sass: "scss sass" },
  { Vue: "vue" },
  { Svelte: "svelte" },
  { Astro: "astro" },
];

const BY_EXTENSION = new Map<string, Omit<Source, "path">>(
  FAMILIES.flatMap((names, family) =>
    Object.entries(names).flatMap(([language, extensions]) =>
      extensions.split(" ").map((extension) => [`.${extension}`, { language, family }] as const),
    ),
  ),
);

interface Source {
  path: string;
  language: string;
  family: number;
}

/** Where a conflict could hide: both sides changed source in a language that no rule reads. */
export async function uncheckedLanguages(merge: Merge): Promise<Unchecked[]> {
  const ours = sourcesIn(merge, await merge.landingChanges());
  if (ours.length === 0) return [];
  const theirs = sourcesIn(merge, await merge.unseenChanges());
  const [ourFamilies, theirFamilies] = [ours, theirs].map((side) => new Set(side.map(({ family }) => family)));
  const sources = [...ours, ...theirs]
    .filter(({ family }) => ourFamilies?.has(family) && theirFamilies?.has(family))
    .filter(({ path }) => !listingOf(path));

  return [...new Set(sources.map(({ language }) => language))].sort().flatMap((language) => {
    const paths = sources.filter((source) => source.language === language).map(({ path }) => path);
    return foldersOf(paths).map((path) => ({ path, reason: noAnalysisFor(language) }));
  });
}

/** For a source file that no rule reads. */
export function languageOf(path: string): string | undefined {
  return listingOf(path) ? undefined : BY_EXTENSION.get(posix.extname(path).toLowerCase())?.language;
}

function sourcesIn(merge: Merge, changes: Change[]): Source[] {
  return changes.flatMap(pathsOf).flatMap((path) => {
    const known = BY_EXTENSION.get(posix.extname(path).toLowerCase());
    return known && !merge.isIgnored(path) ? { path, ...known } : [];
  });
}

/** For each top-level folder, the deepest one that holds all its paths. A file at the root stands for itself. */
function foldersOf(paths: string[]): string[] {
  const byTop = new Map<string, string[]>();
  for (const path of paths.toSorted()) {
    const [top = "", ...below] = path.split("/").slice(0, -1);
    const shared = byTop.get(top || path) ?? below;
    const firstDifference = shared.findIndex((name, depth) => name !== below[depth]);
    byTop.set(top || path, firstDifference < 0 ? shared : shared.slice(0, firstDifference));
  }
  if (byTop.size > MOST_FOLDERS) return ["."];
  return [...byTop].map(([top, below]) => (paths.includes(top) ? top : `${[top, ...below].join("/")}/`));
}
