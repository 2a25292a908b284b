import * as say from "../../messages/findings/symbols.js";
import type { Place } from "../../model/verdict.js";
import type { Observation, Rule } from "../rule.js";
import { keyOf, type Located, type SymbolChange, subjectOf } from "../symbols/compare.js";
import { PARTS } from "../symbols/graph.js";
import { causesOfChange } from "../symbols/landings.js";
import { append } from "../symbols/maps.js";
import { nameOf } from "../symbols/names.js";
import { type NewUse, newUses } from "../symbols/new-uses.js";
import { distinctPlaces, placeOfWord } from "../symbols/places.js";
import { successorIn } from "../typescript/described.js";
import { studyOf } from "../typescript/on-demand.js";
import { reportedAsConflict } from "../typescript/reported.js";
import type { Study } from "../typescript/study.js";

export const inferredDependency: Rule = {
  name: "inferred-dependency",
  async check(merge) {
    const study = await studyOf(merge);
    if (!study) return { observations: [] };
    const reported = reportedAsConflict(merge, study);
    const observations: Observation[] = [];
    for (const [change, all] of usesOfChanges(study)) {
      const uses = all.filter(({ user }) => !merge.isIgnored(user.path));
      const [place, ...alsoAt] = distinctPlaces(uses.flatMap((use) => placeInMerge(study, use))).filter(
        (at) => !reported.hasLine(at),
      );
      if (!place || reported.hasSymbol(subjectOf(change)) || merge.isIgnored(subjectOf(change).path)) continue;
      const successor = successorIn(change, study);
      if (successor && hasSameCode(successor, subjectOf(change))) continue;
      const causes = await causesOfChange(merge, study.blobs, change, ["shape", "body"]);
      const facts = {
        name: nameOf(change),
        isRemoved: !change.after && !successor,
        isHidden: uses.every((use) => use.isHidden),
      };
      observations.push({
        ...place,
        symbol: facts.name,
        ...say.inferredDependency(facts, causes, merge.targetName),
        causes,
        alsoAt: alsoAt.length > 0 ? alsoAt : undefined,
        identity: subjectOf(change).path,
      });
    }
    return { observations };
  },
};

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

function placeInMerge({ merged, head }: Study, { user, word }: NewUse): Place[] {
  const path = head.fileChanges.find(({ before }) => before?.path === user.path)?.after?.path ?? user.path;
  const [vertex] = merged.graph.find(path, keyOf(user.definition)).toReversed();
  return vertex ? [placeOfWord(vertex, merged.snapshot.text(path) ?? "", word)] : [];
}
