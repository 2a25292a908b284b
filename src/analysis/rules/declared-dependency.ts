import { type Change, pathsOf, versionsIn } from "../../git/trees.js";
import { fileTooLarge } from "../../messages/findings/analysis.js";
import * as say from "../../messages/findings/declarations.js";
import { doesNotParse } from "../../messages/findings/references.js";
import { coversPath, type Reference, referenceTo, type SymbolAt } from "../../model/declarations/references.js";
import type { Cause, Unchecked } from "../../model/verdict.js";
import { causesOfPaths, distinctCauses } from "../causes.js";
import { changedDefinitions, searchTree, symbolsOf } from "../declared/definitions.js";
import { mentionsIn } from "../declared/mentions.js";
import { listingOf } from "../languages/all.js";
import type { Merge } from "../merge.js";
import type { Observation, Rule, RuleResult } from "../rule.js";
import { FILE_LIMIT_BYTES } from "../symbols/blobs.js";
import { type SymbolChange, subjectOf } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import { definitionBlobs, hasOutline } from "../symbols/readers.js";
import { languageOf } from "../unchecked-languages.js";

const MOST_BLAMED = 5;

/** Merging the target in moves the merge-base past the change, which is how an author says "I have seen it". */
export const declaredDependency: Rule = {
  name: "declared-dependency",
  runsOnConflicts: true,
  async check(merge) {
    const references = merge.declared?.dependencies.map(referenceTo) ?? [];
    if (references.length === 0) return { observations: [] };
    const changes = (await merge.targetChanges()).filter((change) => !pathsOf(change).every(merge.isIgnored));
    const paths = changes.flatMap(pathsOf);

    const observations: Observation[] = [];
    const names: Reference[] = [];
    for (const reference of references) {
      // Inside a file that has no outline, any change may be to that name.
      const changed = paths.filter(
        (path) => coversPath(reference, path) || (path === reference.within && !hasOutline(path)),
      );
      if (changed.length > 0)
        observations.push(observed(merge, reference, await causesOfPaths(merge, changed), { path: changed[0] }));
      else if (reference.parts) names.push(reference);
    }
    const byName = await changedNames(merge, changes, names);
    const unchecked = [...(byName.unchecked ?? []), ...(await unreadLanguages(merge, paths, names))];
    return { observations: [...observations, ...byName.observations], unchecked };
  },
};

async function changedNames(merge: Merge, changes: Change[], names: Reference[]): Promise<RuleResult> {
  const sources = changes.filter((change) => pathsOf(change).some(hasOutline));
  if (names.length === 0 || sources.length === 0) return { observations: [] };
  const blobs = definitionBlobs(merge.git);
  const inBase = await searchTree(merge.git, blobs, merge.base, names);
  const inTarget = await searchTree(merge.git, blobs, merge.target, names);

  const observations: Observation[] = [];
  for (const reference of names) {
    const meant = stillMeant(inBase(reference), inTarget(reference));
    const homes = new Set(meant.map(({ path }) => path));
    const files = sources.filter((change) => pathsOf(change).some((path) => homes.has(path)));
    const isMeant = (change: SymbolChange) =>
      symbolsOf(change).some(({ path, name }) => meant.some((symbol) => symbol.path === path && symbol.name === name));
    const changed = (await changedDefinitions(blobs, files)).filter(isMeant).slice(0, MOST_BLAMED);
    const [first] = changed;
    if (!first) continue;
    const causes: Cause[] = [];
    for (const change of changed) causes.push(...(await causesOfChange(merge, blobs, change, ["shape", "body"])));
    const isRemoved = inTarget(reference).length === 0;
    observations.push(observed(merge, reference, distinctCauses(causes), { path: subjectOf(first).path, isRemoved }));
  }
  const tooLarge = sources.flatMap(({ after }) => (after && blobs.isOversized(after.oid) ? after.path : []));
  const unparsed = sources
    .flatMap(versionsIn)
    .filter((file) => listingOf(file.path) && blobs.outline(file)?.isUnreadable);
  return {
    observations,
    unchecked: [
      ...tooLarge.map((path) => ({ path, reason: fileTooLarge(FILE_LIMIT_BYTES / 1024 ** 2) })),
      ...unparsed.map(({ path }) => ({ path, reason: doesNotParse(listingOf(path)?.name ?? "") })),
    ],
  };
}

/** A new definition of the same name elsewhere is not what the author relied on, but a new member of that type is. */
function stillMeant(before: SymbolAt[], after: SymbolAt[]): SymbolAt[] {
  const isMemberOfEarlier = ({ path, name }: SymbolAt) =>
    before.some((symbol) => symbol.path === path && name.startsWith(`${symbol.name}.`));
  return before.length === 0 ? after : [...before, ...after.filter(isMemberOfEarlier)];
}

async function unreadLanguages(merge: Merge, changed: string[], names: Reference[]): Promise<Unchecked[]> {
  const unread = new Set(changed.filter((path) => !hasOutline(path) && languageOf(path)));
  if (unread.size === 0 || names.length === 0) return [];
  const { filesMentioning } = await mentionsIn(merge.git, merge.base, names);
  return names.flatMap((reference) =>
    filesMentioning(reference)
      .filter((path) => unread.has(path))
      .slice(0, MOST_BLAMED)
      .map((path) => ({ path, reason: say.dependencyNotRead(reference.text, languageOf(path) ?? "") })),
  );
}

function observed(
  { targetName }: Merge,
  { text }: Reference,
  causes: Cause[],
  { path, isRemoved = false }: { path?: string; isRemoved?: boolean },
): Observation {
  return {
    path,
    symbol: text,
    ...say.declaredDependency({ name: text, isRemoved }, causes, targetName),
    causes,
    // An acceptance covers the changes that its author saw, and no later one.
    identity: causes.map(({ pull, commit }) => pull ?? commit).join(),
  };
}
