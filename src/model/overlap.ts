import { coveredByAny, covers, isGlob, patternsMeet } from "./declarations/patterns.js";
import {
  coversPath,
  namesMeet,
  pathIn,
  type Reference,
  referenceTo,
  refersTo,
  type SymbolAt,
  symbolsMeantBy,
} from "./declarations/references.js";
import { isGeneratedPath } from "./generated-paths.js";
import type { Footprint, Overlap, Work } from "./work.js";

const MOST_NAMES = 20;
const INTENT_SHOWN = 200;

/** A merge of two heads with each other. */
export interface Trial {
  conflicts: string[];
  /** Where the two share unlanded commits: by head, the files that it changed on top of those. */
  ownFiles?: Record<string, string[]>;
}

/** What one side changes and means to change. */
interface Reach {
  files: Set<string>;
  /** Those of `files` whose definitions cannot be read. */
  unread: Set<string>;
  symbols: SymbolAt[];
  patterns: string[];
  names: Reference[];
}

/** False where a trial merge could show nothing: the two share no commit, and their edits lie apart. */
export function needsTrial(a: Footprint, b: Footprint): boolean {
  if (!a.roots || !b.roots || a.roots.some((root) => b.roots?.includes(root))) return true;
  const theirs = new Set(b.files);
  return a.files.some((path) => {
    if (!theirs.has(path)) return false;
    const [one, other] = [a, b].map(({ regions = {} }) => (Object.hasOwn(regions, path) ? regions[path] : undefined));
    return !one || !other || one.some((mark) => other.includes(mark));
  });
}

/** How each bears on the other: first for `a`, then for `b`. Undefined when they have nothing to do with each other. */
export function overlapsOf(a: Work, b: Work, trial: Trial = { conflicts: [] }): [Overlap, Overlap] | undefined {
  if (a.target !== b.target) return undefined;
  const [ours, theirs] = [reachOf(a, trial), reachOf(b, trial)];
  const shared = {
    files: shown([...filesMeeting(ours, theirs), ...filesMeeting(theirs, ours)]),
    symbols: shown([...symbolsMeeting(ours, theirs), ...symbolsMeeting(theirs, ours)]),
    // Heads that began at different times also differ by the target's own changes, which are neither's doing.
    willConflict: shown(
      trial.conflicts.filter(
        (path) => ours.files.has(path) && theirs.files.has(path) && ![...a.conflicted, ...b.conflicted].includes(path),
      ),
    ),
  };
  const [ofB, ofA] = [reliance(b, ours), reliance(a, theirs)];
  if ([...Object.values(shared), ofA.all, ofB.all].every((list) => list.length === 0)) return undefined;

  function seenBy(own: Work, other: Work, theirNeeds: Reliance, ownNeeds: Reliance): Overlap {
    const { id, subject, branch, pull, agent, since, isReady, declaration } = other;
    const holdsOwn = trial.ownFiles?.[own.footprint?.head ?? ""]?.length === 0;
    const follows = holdsOwn || declaration.after.some((name) => name === own.pull || name === own.branch);
    const reserved = follows || other.isStranger ? [] : theirNeeds.changed;
    return {
      ...{ id, subject, branch, pull, agent, since, ...shared },
      intent: declaration.intent?.slice(0, INTENT_SHOWN) ?? null,
      // It matters only to one who waits, and would otherwise rewrite every neighbour with each request.
      isReady: isReady && reserved.length > 0,
      hasRightOfWay: since < own.since && !holdsOwn && declaration.after.length === 0 && !other.isStranger,
      theyRelyOn: theirNeeds.all,
      youRelyOn: ownNeeds.all,
      reserved,
    };
  }
  return [seenBy(a, b, ofB, ofA), seenBy(b, a, ofA, ofB)];
}

function reachOf({ declaration, footprint }: Work, { ownFiles }: Trial): Reach {
  const own = footprint && ownFiles && new Set(ownFiles[footprint.head]);
  const files = new Set(footprint?.files.filter((path) => !own || own.has(path)));
  const names = declaration.symbols.map(referenceTo);
  return {
    files,
    unread: new Set(footprint?.unread?.filter((path) => files.has(path))),
    symbols: footprint?.symbols?.filter(({ path }) => files.has(path)) ?? [],
    patterns: [...declaration.files, ...names.flatMap((name) => pathIn(name) ?? [])].filter(
      (pattern) => !isGeneratedPath(pattern),
    ),
    names,
  };
}

function filesMeeting(ours: Reach, theirs: Reach): string[] {
  const isDeclared = coveredByAny(theirs.patterns);
  const isTheirs = (path: string) => theirs.files.has(path) || isDeclared(path);
  const declared = ours.patterns.filter((pattern) =>
    theirs.patterns.some((other) => patternsMeet(pattern, other) && !isWider(pattern, other)),
  );
  return [...[...ours.files].filter(isTheirs), ...declared];
}

/** Of two patterns that meet, the narrower says where. */
function isWider(pattern: string, other: string): boolean {
  return pattern !== other && covers(pattern, other) && !(isGlob(other) && covers(other, pattern));
}

function symbolsMeeting(ours: Reach, theirs: Reach): string[] {
  const touched = new Set(theirs.symbols.map(({ path, name }) => `${path}#${name}`));
  const both = ours.symbols.filter(({ path, name }) => touched.has(`${path}#${name}`));
  const declared = ours.names.filter((name) =>
    theirs.names.some((other) => namesMeet(name, other) && (name.parts?.length ?? 0) >= (other.parts?.length ?? 0)),
  );
  return [
    ...[...both, ...symbolsMeantBy(theirs.names, ours.symbols)].map(({ name }) => name),
    ...declared.map(({ parts = [] }) => parts.join(".")),
  ];
}

interface Reliance {
  /** What the other side changes, or means to. */
  all: string[];
  changed: string[];
}

function reliance({ declaration }: Work, reach: Reach): Reliance {
  const dependencies = declaration.dependencies.map(referenceTo);
  const changed = changedAmong(dependencies, reach);
  const planned = dependencies.filter(
    (dependency) =>
      reach.names.some((name) => namesMeet(name, dependency)) ||
      reach.patterns.some((pattern) => isPlannedIn(dependency, pattern, reach)),
  );
  const textsOf = (references: Reference[]) => shown(references.map(({ text }) => text));
  return { all: textsOf([...changed, ...planned]), changed: textsOf(changed) };
}

function changedAmong(dependencies: Reference[], reach: Reach): Reference[] {
  const symbols = symbolsMeantBy(dependencies, reach.symbols);
  const files = [...reach.files].filter(coveredByAny(dependencies.flatMap(({ pattern }) => pattern ?? [])));
  return dependencies.filter(
    (dependency) =>
      symbols.some((symbol) => refersTo(dependency, symbol)) ||
      files.some((path) => coversPath(dependency, path)) ||
      (dependency.within !== undefined && reach.unread.has(dependency.within)),
  );
}

/** Where they name the definitions that they will change in a file, the others there are safe. */
function isPlannedIn(dependency: Reference, pattern: string, { names }: Reach): boolean {
  if (dependency.within !== undefined && names.some(({ within }) => within === pattern)) return false;
  const path = pathIn(dependency);
  return path === undefined ? pattern === dependency.text : patternsMeet(path, pattern);
}

function shown(names: string[]): string[] {
  return [...new Set(names)].sort().slice(0, MOST_NAMES);
}
