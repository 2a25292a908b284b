import { posix } from "node:path";
import { keptBoth } from "../../messages/findings/merging.js";
import { isGeneratedPath } from "../../model/generated-paths.js";
import type { Resolution } from "../../model/verdict.js";
import { requireSameOwners, startsToUse } from "./clashes.js";
import { Declined, decline, mapSides, type Resolver, type Sides } from "./entries.js";
import { importsDiffer, withImportsOf } from "./import-block.js";
import { mergeGroups } from "./merge-groups.js";

export interface ConflictedText {
  path: string;
  /** As they were committed. */
  sides: Sides<string>;
  /** git's merge, with one side's lines in each conflict. By default, `sides`. */
  narrowed?: Sides<string>;
}

export type FileOutcome = { text: string; resolved: Resolution[] } | { declined: string };

type Load = () => Promise<{ resolver: Resolver }>;

const CHANGELOG = /^(change(s|[-_]?log)|history|news|releases|release[-_]?notes)(\.(mdx?|markdown))?$/i;

// Nothing here loads a parser until a file needs it.
const RESOLVERS: [RegExp, Load][] = [
  [/\.[cm]?[jt]sx?$/i, () => import("./typescript.js")],
  [/\.pyi?$/, () => import("./python.js")],
  [/\.go$/, () => import("./go.js")],
  [/\.rs$/, () => import("./rust.js")],
  [/\.java$/, () => import("./java.js")],
  [/^package\.json$/, async () => ({ resolver: (await import("./lock-files.js")).manifest })],
  [/\.(jsonc?|arb)$/i, () => import("./json.js")],
  [/\.ya?ml$/i, () => import("./yaml.js")],
  [/\.toml$/i, () => import("./toml.js")],
  [CHANGELOG, () => import("./changelog.js")],
  [/\.(mdx?|markdown)$/i, () => import("./catalogue.js")],
  [/^\.\w+ignore$/, () => import("./ignore-file.js")],
];
const LOCK_FILES = new Map<string, "npm" | "pnpm" | "yarn">([
  ["package-lock.json", "npm"],
  ["npm-shrinkwrap.json", "npm"],
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
]);

/** Three versions and the result are parsed, some twice. Lock files are read more simply, and may be larger. */
const MOST_CHARACTERS = 1_000_000;
const GENERATED_HEADER = /@generated|do not (edit|modify)|auto-?generated|automatically generated/i;
const MIGRATION = /(^|\/)(migrations?|migrate|alembic|drizzle)\/|(^|\/)meta\/(_journal|\d+_snapshot)\.json$/i;

/** Keeps both sides of a file whole, or says what kind of conflict stands in the way. */
export async function resolveFile(conflict: ConflictedText): Promise<FileOutcome> {
  try {
    return resolveWith((await loaderFor(conflict)()).resolver, conflict);
  } catch (error) {
    if (error instanceof Declined) return { declined: error.message };
    // Code can nest deeper than the stack goes.
    if (error instanceof RangeError) return { declined: "a file that does not parse" };
    throw error;
  }
}

function loaderFor({ path, sides }: ConflictedText): Load {
  const name = posix.basename(path);
  const lockFile = LOCK_FILES.get(name);
  if (lockFile) return async () => ({ resolver: (await import("./lock-files.js"))[lockFile] });
  if (Object.values(sides).some(({ length }) => length > MOST_CHARACTERS)) decline("a file that is too large");
  const isHeaded = (text: string) => GENERATED_HEADER.test(text.split("\n", 5).join("\n"));
  if (isGeneratedPath(path) || Object.values(sides).some(isHeaded)) decline("a generated file");
  if (MIGRATION.test(path)) decline("a migration");
  return RESOLVERS.find(([names]) => names.test(name))?.[1] ?? decline("a kind of file with no resolver");
}

function resolveWith(resolver: Resolver, { path, sides, narrowed = sides }: ConflictedText): FileOutcome {
  if (new Set(Object.values(sides).flatMap((text) => /\r?\n/.exec(text)?.[0] ?? [])).size > 1)
    decline("line ends were changed");
  const read = (text: string) => resolver.read(text, path) ?? decline("a file that does not parse");
  const committed = mapSides(sides, read);
  let texts = resolver.distrustsGit ? sides : narrowed;
  let groups = texts === sides ? committed : mapSides(texts, read);
  if (texts !== sides && importsDiffer(texts, groups)) {
    texts = withImportsOf(sides, committed, texts, groups);
    groups = mapSides(texts, read);
  }
  const { text, places, dropped, isReadBack } = mergeGroups(texts, groups);
  const merged = resolver.read(text, path);
  if (!merged || !isReadBack(merged)) decline("the layouts do not fit together");
  if (texts !== sides) requireSameOwners(merged, committed);
  const isMissed =
    !resolver.checksReferences &&
    (startsToUse(dropped.target, sides.head, sides.base) || startsToUse(dropped.head, sides.target, sides.base));
  if (isMissed || resolver.accepts?.(text, sides, path) === false) decline("one side needs what the other changed");
  const resolved = places.map(({ offset, noun }) => ({
    path,
    line: text.slice(0, offset).split("\n").length,
    how: keptBoth(noun),
  }));
  return { text, resolved: resolved.sort((a, b) => a.line - b.line) };
}
