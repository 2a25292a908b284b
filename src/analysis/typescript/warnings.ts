// What `inferred-dependency` and `same-symbol` have to say in TypeScript, and where it meets JavaScript.

import { levelOf } from "../../model/rules.js";
import type { Place } from "../../model/verdict.js";
import { listingOf } from "../languages/all.js";
import type { Merge } from "../merge.js";
import { keyOf, type Located, type SymbolChange, subjectOf } from "../symbols/compare.js";
import { PARTS } from "../symbols/graph.js";
import { append } from "../symbols/maps.js";
import { type NewUse, newUses } from "../symbols/new-uses.js";
import { placeOfWord } from "../symbols/places.js";
import type { EditedTwice, UsedChange } from "../symbols/warnings.js";
import { successorIn } from "./described.js";
import { typeAnalysisOf } from "./on-demand.js";
import { reportedAsConflict } from "./reported.js";
import type { TypeAnalysis } from "./type-analysis.js";

export async function typeScriptUsedChanges(merge: Merge): Promise<UsedChange[]> {
  const analysis = await typeAnalysisOf(merge);
  if (!analysis) return [];
  const reported = reportedAsConflict(merge, analysis);
  return [...usesOfChanges(analysis)].flatMap(([change, all]) => {
    const subject = subjectOf(change);
    const uses = all
      .filter(({ user }) => !merge.isIgnored(user.path) && !(listingOf(user.path) && listingOf(subject.path)))
      .filter(unjudged(merge, analysis, change));
    const places = uses.flatMap((use) => placeInMerge(analysis, use)).filter((at) => !reported.hasLine(at));
    if (places.length === 0 || reported.hasSymbol(subject) || merge.isIgnored(subject.path)) return [];
    const successor = successorIn(change, analysis);
    if (successor && hasSameCode(successor, subject)) return [];
    const isHidden = uses.every((use) => use.isHidden);
    return { change, blobs: analysis.blobs, places, isRemoved: !change.after && !successor, isHidden };
  });
}

export async function typeScriptEditedTwice(merge: Merge): Promise<EditedTwice[]> {
  const analysis = await typeAnalysisOf(merge);
  if (!analysis) return [];
  const reported = reportedAsConflict(merge, analysis);
  const keyInMerge = ({ key, after }: SymbolChange) => `${after?.path}\0${key}`;
  // Measured from the parents: where one holds all of the other's edit, the merge adds nothing to it.
  const byHead = new Set(analysis.target.changes.filter(editsCode).map(keyInMerge));
  return analysis.head.changes.filter(editsCode).flatMap((change) => {
    const { after } = change;
    if (!after || !byHead.has(keyInMerge(change)) || listingOf(after.path) || reported.hasSymbol(after)) return [];
    const code = analysis.merged.snapshot.text(after.path)?.slice(after.definition.start, after.definition.end) ?? "";
    return { change, blobs: analysis.blobs, code };
  });
}

function editsCode({ kind, after }: SymbolChange): boolean {
  const { kind: what, owner } = after?.definition ?? {};
  return (kind === "shape" || kind === "body") && (what === "function" || what === "value" || owner !== undefined);
}

/** Each definition that the target changed, with the head's new uses of it. */
function usesOfChanges({ head, headWork }: TypeAnalysis): Map<SymbolChange, NewUse[]> {
  const changes = head.changes.filter(({ kind }) => kind === "shape" || kind === "body" || kind === "removed");
  const byOrigin = new Map(changes.map((change) => [`${change.before?.path}\0${change.key}`, change]));
  const found = new Map<SymbolChange, NewUse[]>();
  for (const use of newUses(head.tree.graph, headWork)) {
    const change = byOrigin.get(`${use.used.path}\0${keyOf(use.used.definition)}`);
    if (change && canSurprise(change, use)) append(found, change, use);
  }
  return found;
}

/** As when a function moves, and its old file passes it on. */
function hasSameCode(one: Located, other: Located): boolean {
  return PARTS.every((part) => one.definition[part].hash === other.definition[part].hash);
}

/** A type has no behaviour, so it needs no warning unless the compiler could not see it. */
function canSurprise({ kind }: SymbolChange, { used, isHidden }: NewUse): boolean {
  if (isHidden) return kind === "shape";
  return used.definition.kind === "function" || used.definition.kind === "value";
}

/** A use needs no warning where only a type changed and the compiler has seen all that the use reaches. */
function unjudged(merge: Merge, analysis: TypeAnalysis, change: SymbolChange): (use: NewUse) => boolean {
  const { kind, before, after } = change;
  if (kind === "removed" || !before || !after || levelOf("type-conflict", merge.settings.rules) === "off")
    return () => true;
  const { hasSeenAll } = analysis.typeCheck();
  let isTypeAlone: boolean | undefined;
  return ({ user, isHidden }) => {
    if (!hasSeenAll(pathInMerge(analysis, user.path))) return true;
    if (isHidden && after.definition.kind !== "function") return false;
    isTypeAlone ??= analysis.runsAlike(before, after);
    return !isTypeAlone;
  };
}

function pathInMerge({ head }: TypeAnalysis, path: string): string {
  return head.fileChanges.find(({ before }) => before?.path === path)?.after?.path ?? path;
}

function placeInMerge(analysis: TypeAnalysis, { user, word }: NewUse): Place[] {
  const { merged } = analysis;
  const path = pathInMerge(analysis, user.path);
  const [vertex] = merged.graph.find(path, keyOf(user.definition)).toReversed();
  return vertex ? [placeOfWord(vertex, merged.snapshot.text(path) ?? "", word)] : [];
}
