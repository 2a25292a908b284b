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
import type { EditedTwice, Reliance } from "../symbols/warnings.js";
import { successorIn } from "./described.js";
import { studyOf } from "./on-demand.js";
import { reportedAsConflict } from "./reported.js";
import type { Study } from "./study.js";

export async function typeScriptReliances(merge: Merge): Promise<Reliance[]> {
  const study = await studyOf(merge);
  if (!study) return [];
  const reported = reportedAsConflict(merge, study);
  return [...usesOfChanges(study)].flatMap(([change, all]) => {
    const subject = subjectOf(change);
    const uses = all
      .filter(({ user }) => !merge.isIgnored(user.path) && !(listingOf(user.path) && listingOf(subject.path)))
      .filter(unjudged(merge, study, change));
    const places = uses.flatMap((use) => placeInMerge(study, use)).filter((at) => !reported.hasLine(at));
    if (places.length === 0 || reported.hasSymbol(subject) || merge.isIgnored(subject.path)) return [];
    const successor = successorIn(change, study);
    if (successor && hasSameCode(successor, subject)) return [];
    const isHidden = uses.every((use) => use.isHidden);
    return { change, blobs: study.blobs, places, isRemoved: !change.after && !successor, isHidden };
  });
}

export async function typeScriptEditedTwice(merge: Merge): Promise<EditedTwice[]> {
  const study = await studyOf(merge);
  if (!study) return [];
  const reported = reportedAsConflict(merge, study);
  const keyInMerge = ({ key, after }: SymbolChange) => `${after?.path}\0${key}`;
  // Measured from the parents: where one holds all of the other's edit, the merge adds nothing to it.
  const byHead = new Set(study.target.changes.filter(editsCode).map(keyInMerge));
  return study.head.changes.filter(editsCode).flatMap((change) => {
    const { after } = change;
    if (!after || !byHead.has(keyInMerge(change)) || listingOf(after.path) || reported.hasSymbol(after)) return [];
    const code = study.merged.snapshot.text(after.path)?.slice(after.definition.start, after.definition.end) ?? "";
    return { change, blobs: study.blobs, code };
  });
}

function editsCode({ kind, after }: SymbolChange): boolean {
  const { kind: what, owner } = after?.definition ?? {};
  return (kind === "shape" || kind === "body") && (what === "function" || what === "value" || owner !== undefined);
}

/** Each definition that changed behind the head's back, with the head's new uses of it. */
function usesOfChanges({ head, headWork }: Study): Map<SymbolChange, NewUse[]> {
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

/** A type has no behaviour, so the compiler's word on it is final, unless it could not see the type. */
function canSurprise({ kind }: SymbolChange, { used, isHidden }: NewUse): boolean {
  if (isHidden) return kind === "shape";
  return used.definition.kind === "function" || used.definition.kind === "value";
}

/** Where only a type changed and the compiler has seen all that a use reaches, its word is final there too. */
function unjudged(merge: Merge, study: Study, { kind, before, after }: SymbolChange): (use: NewUse) => boolean {
  if (kind === "removed" || !before || !after || levelOf("type-conflict", merge.settings.rules) === "off")
    return () => true;
  const { hasSeenAll } = study.typeCheck();
  let isTypeAlone: boolean | undefined;
  return ({ user, isHidden }) => {
    if (!hasSeenAll(pathInMerge(study, user.path))) return true;
    if (isHidden && after.definition.kind !== "function") return false;
    isTypeAlone ??= study.runsAlike(before, after);
    return !isTypeAlone;
  };
}

function pathInMerge({ head }: Study, path: string): string {
  return head.fileChanges.find(({ before }) => before?.path === path)?.after?.path ?? path;
}

function placeInMerge(study: Study, { user, word }: NewUse): Place[] {
  const { merged } = study;
  const path = pathInMerge(study, user.path);
  const [vertex] = merged.graph.find(path, keyOf(user.definition)).toReversed();
  return vertex ? [placeOfWord(vertex, merged.snapshot.text(path) ?? "", word)] : [];
}
