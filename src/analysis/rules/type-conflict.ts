import { hunksBetween, lineAfter } from "../../git/hunks.js";
import { pathsOf } from "../../git/trees.js";
import * as say from "../../messages/findings/types.js";
import type { Cause, Place } from "../../model/verdict.js";
import { causesOfLines, causesOfPaths } from "../causes.js";
import type { Merge } from "../merge.js";
import { placesInHead } from "../places-in-head.js";
import type { Observation, Rule } from "../rule.js";
import { nameOf, subjectOf } from "../symbols/compare.js";
import { causesOfChange } from "../symbols/landings.js";
import { distinctPlaces, placeOfChange } from "../symbols/places.js";
import type { BlamedErrors } from "../typescript/blame.js";
import { causesOfDependency } from "../typescript/dependencies/landings.js";
import type { InvalidSchema } from "../typescript/dependencies/prisma-clients.js";
import { described } from "../typescript/described.js";
import { type CompileError, identityOf } from "../typescript/errors.js";
import { isConfig, isSetUp } from "../typescript/file-kinds.js";
import { typeAnalysisOf } from "../typescript/on-demand.js";
import type { Parent } from "../typescript/sides.js";
import type { TypeAnalysis } from "../typescript/type-analysis.js";

const MOST_PATHS = 100;

export const typeConflict: Rule = {
  name: "type-conflict",
  async check(merge) {
    const analysis = await typeAnalysisOf(merge);
    if (!analysis) return { observations: [] };
    const { breakages, brokenSchemas, unchecked } = analysis.typeCheck();
    const observations: Observation[] = [];
    for (const breakage of breakages) observations.push(await observed(merge, analysis, breakage));
    for (const schema of brokenSchemas) observations.push(await observedInSchema(merge, schema));
    return { observations, unchecked };
  },
};

async function observedInSchema(merge: Merge, { path, schemas, problem, at }: InvalidSchema): Promise<Observation> {
  const causes = await causesOfPaths(merge, schemas);
  const place = at ?? { path, line: 1 };
  return { ...place, ...say.schemaConflict(problem, place, causes, merge.targetName), causes, identity: problem };
}

async function observed(merge: Merge, analysis: TypeAnalysis, breakage: BlamedErrors): Promise<Observation> {
  const { errors, change, changedBy, author, onHead, dependency } = breakage;
  const [error] = errors;
  const places = distinctPlaces(errors);
  const causes = await causesOf(merge, analysis, breakage);
  const isOfSetUp = error.isMissingModule || analysis.head.isReconfigured(error.path);
  const facts = {
    error,
    places,
    changedBy,
    change: change && described(change, analysis),
    duplicate: breakage.duplicate,
    dependency,
    config: change || !isOfSetUp ? undefined : causes.map(({ path = "" }) => path).find(isSetUp),
    alsoChanged: author === "neither" && changedBy === "target" && onHead ? nameOf(onHead) : undefined,
  };
  return {
    path: error.path,
    line: error.line,
    symbol: change ? nameOf(change) : dependency?.name,
    ...say.typeConflict(facts, causes, merge.targetName),
    causes,
    alsoAt: places.length > 1 ? places.slice(1) : undefined,
    inHead: await ownLines(merge, analysis, breakage, places),
    identity: identityOf(errors),
  };
}

async function causesOf(merge: Merge, analysis: TypeAnalysis, breakage: BlamedErrors): Promise<Cause[]> {
  const { errors, changedBy, author, onTarget, dependency } = breakage;
  const [error] = errors;
  const ofLine = changedBy === "head" && author === "target" ? await causesOfLine(merge, analysis, error) : [];
  if (ofLine.length > 0) return ofLine;
  if (onTarget) return causesOfChange(merge, analysis.blobs, onTarget, [onTarget.kind === "body" ? "body" : "shape"]);
  if (dependency && changedBy === "target") return causesOfDependency(merge, analysis.blobs, dependency);
  return causesOfPaths(merge, suspectFiles(analysis.head, error).slice(0, MOST_PATHS));
}

/** Where no definition is to blame: how the file is compiled, a file that went, or the file itself. */
function suspectFiles({ fileChanges, isReconfigured }: Parent, { path, isMissingModule }: CompileError): string[] {
  const changed = fileChanges.flatMap(pathsOf);
  const configs = changed.filter(isSetUp);
  const gone = fileChanges.flatMap(({ before, after }) => (before && before.path !== after?.path ? before.path : []));
  const likeliestFirst = [
    isReconfigured(path) ? configs : [],
    isMissingModule ? [...gone, ...configs] : [],
    changed.filter((file) => file === path),
  ];
  return likeliestFirst.find((paths) => paths.length > 0) ?? changed;
}

async function causesOfLine(merge: Merge, { merged, target }: TypeAnalysis, error: CompileError): Promise<Cause[]> {
  const path = target.pathInParent(error.path);
  const [inMerge, inTarget] = [merged.snapshot.files.get(error.path), target.tree.snapshot.files.get(path)];
  if (inMerge === undefined || inTarget === undefined) return [];
  const line = lineAfter(await hunksBetween(merge.git, inMerge, inTarget), error.line);
  return causesOfLines(merge, path, [line, line]);
}

/** The broken lines if the head wrote them, and otherwise the head's own part in breaking them. */
async function ownLines(
  merge: Merge,
  { head, target }: TypeAnalysis,
  breakage: BlamedErrors,
  places: Place[],
): Promise<Place[]> {
  const { author, onHead, errors } = breakage;
  if (author === "head") return placesInHead(merge, places);
  if (onHead) {
    const path = head.pathInParent(subjectOf(onHead).path);
    return placeOfChange(head.tree.outlines.get(path), onHead, path);
  }
  const config = suspectFiles(target, errors[0]).find((path) => isConfig(path) && head.tree.snapshot.files.has(path));
  return config === undefined ? placesInHead(merge, places) : [{ path: config, line: 1 }];
}
