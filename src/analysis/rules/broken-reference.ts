import { filesWithWords } from "../../git/search.js";
import { pathsOf } from "../../git/trees.js";
import * as say from "../../messages/findings/references.js";
import type { Cause, Place } from "../../model/verdict.js";
import { causesOfPaths } from "../causes.js";
import { listingOf } from "../languages/all.js";
import type { Merge } from "../merge.js";
import { type Breakage, breakagesOf, changeOf, described } from "../references/blame.js";
import { type ReferenceAnalysis, referenceAnalysesOf } from "../references/examine.js";
import { sourceIn } from "../references/exposure.js";
import type { NewFault } from "../references/new-faults.js";
import type { Sides } from "../references/sides.js";
import { unreadableFiles } from "../references/unreadable.js";
import type { Observation, Rule } from "../rule.js";
import { subjectOf } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import { distinctPlaces, placeOfChange } from "../symbols/places.js";
import { typeAnalysisOf } from "../typescript/on-demand.js";
import { reportedAsConflict } from "../typescript/reported.js";

const MOST_PATHS = 100;

export const brokenReference: Rule = {
  name: "broken-reference",
  async check(merge) {
    const observations: Observation[] = [];

    for (const examination of await referenceAnalysesOf(merge)) {
      const faults = [...(await unreported(merge, examination)), ...(await guesses(merge, examination))];
      for (const breakage of breakagesOf(examination.sides, faults)) {
        observations.push(await observed(merge, examination.sides, breakage));
      }
    }
    return { observations, unchecked: await unreadableFiles(merge) };
  },
};

/** Under `checkJs` the compiler has already reported it. */
async function unreported(merge: Merge, { listing, faults }: ReferenceAnalysis): Promise<NewFault[]> {
  const typeAnalysis = listing.name === "JavaScript" && faults.length > 0 ? await typeAnalysisOf(merge) : undefined;
  const reported = typeAnalysis && reportedAsConflict(merge, typeAnalysis);
  return faults.filter(({ at, line }) => !reported?.hasLine({ path: at.path, line }));
}

/** A name alone is worth a warning where nothing but the head's own files still holds it. */
async function guesses(merge: Merge, { listing, sides, usesOfRemovedNames }: ReferenceAnalysis): Promise<NewFault[]> {
  const faults: NewFault[] = [];
  for (const name of new Set(usesOfRemovedNames.map(({ lost }) => lost.item.name))) {
    const uses = usesOfRemovedNames.filter(({ lost }) => lost.item.name === name);
    const holders = (await filesWithWords(merge.git, merge.tree, [name])).filter((path) => listingOf(path) === listing);
    const isOnlyUser = (path: string) =>
      uses.some(({ at }) => at.path === path) &&
      !sides.merged.tree.source(path)?.items.some((item) => item.name === name);
    if (!holders.every(isOnlyUser)) continue;
    const guess = { kind: "missing" as const, name, sound: sides.head, against: [], doubts: [], isGuess: true };
    faults.push(...uses.map(({ at, line, lost }) => ({ ...guess, at, line, reached: [lost] })));
  }
  return faults;
}

async function observed(merge: Merge, sides: Sides, breakage: Breakage): Promise<Observation> {
  const { faults, change } = breakage;
  const [fault] = faults;
  const places = distinctPlaces(faults.map(({ at, line }) => ({ path: at.path, line })));
  const changedBy = fault.sound === sides.head ? "target" : "head";
  const causes = await causesOf(merge, sides, breakage);
  const told = change && described(sides, fault.sound, change);
  const isLocal = told && subjectOf(change).definition === fault.at.item && fault.kind !== "unimplemented";
  const lines = faults.map(({ at, line }) => sides.merged.tree.text(at.path)?.split("\n")[line - 1]?.trim());
  const facts = { ...fault, places, changedBy, change: isLocal ? undefined : told } as const;
  return {
    ...places[0],
    symbol: fault.kind === "duplicate" || fault.kind === "unused" ? fault.name : (facts.change?.name ?? fault.name),
    ...say.brokenReference(facts, causes, merge.targetName),
    causes,
    alsoAt: places.length > 1 ? places.slice(1) : undefined,
    inHead: changedBy === "head" ? ownPart(sides, breakage) : undefined,
    isGuess: fault.isGuess,
    identity: [...new Set(lines)].join("\n"),
  };
}

/** The target's part: the change that broke the head's code, or the code that the head's change broke. */
async function causesOf(merge: Merge, sides: Sides, { faults: [fault], change }: Breakage): Promise<Cause[]> {
  const { head, blobs } = sides;
  const own = fault.sound === head ? change : changeOf(sides, head, fault.at, "after");
  if (own)
    return causesOfChange(merge, blobs, own, own === change && own.kind !== "body" ? ["shape"] : ["shape", "body"]);
  const unseen = await merge.unseenChanges();
  const involved = new Set([fault.at, ...fault.reached, ...fault.against].map(({ path }) => path));
  const near = unseen.flatMap(pathsOf).filter((path) => involved.has(path));
  const setUp = unseen.filter((change) => listingOf(fault.at.path)?.changesSetUp?.(change));
  const likeliestFirst = [near, setUp.flatMap(pathsOf), head.fileChanges.flatMap(pathsOf)];
  return causesOfPaths(merge, (likeliestFirst.find((paths) => paths.length > 0) ?? []).slice(0, MOST_PATHS));
}

/** Where the head made the change that breaks the target's code. */
function ownPart({ head }: Sides, { change }: Breakage): Place[] | undefined {
  if (!change) return undefined;
  const { path } = subjectOf(change);
  return placeOfChange(sourceIn(head, path), change, head.pathInParent(path));
}
