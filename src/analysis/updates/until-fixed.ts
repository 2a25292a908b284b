// A rule reports what the merge has and neither side has alone. Once the branch has taken the target in, the head has
// the fault too, and the rule would fall silent. So it also judges from where the branch stood before each update.
import { LRUCache } from "lru-cache";
import { mergeBases } from "../../git/history.js";
import { presentCommits } from "../../git/objects.js";
import { withFilesOf } from "../../git/overlay.js";
import { changesBetween } from "../../git/trees.js";
import * as say from "../../messages/findings/analysis.js";
import type { Unchecked } from "../../model/verdict.js";
import { WrongHash } from "../../packages/supply.js";
import { type Merge, mergeOf, mergeWith } from "../merge.js";
import { type Question, withoutSettling } from "../question.js";
import type { Observation, Rule, RuleResult } from "../rule.js";
import { remembered } from "../symbols/maps.js";
import { type Update, updatesOf } from "./updates.js";

/** Each costs an analysis. Half of those examined are the oldest, so that more updates cannot hide a fault. */
const MOST_UPDATES = 16;

type Fault = Pick<Observation, "symbol" | "identity"> & { paths: (string | undefined)[] };

// What an update brought does not depend on the target's tip, so it is asked once for all later previews.
const brought = new LRUCache<string, Fault[]>({ max: 20_000 });
const pastMerges = new WeakMap<Update, Promise<Merge | undefined>>();
const gaps = new WeakMap<Merge, Promise<Unchecked[]>>();

/** The rule, extended to faults that an update of the branch brought and that the merged tree still has. */
export function untilFixed(rule: Rule): Rule {
  return {
    ...rule,
    async check(merge) {
      const { observations, unchecked = [] } = await rule.check(merge);
      if (merge.conflicts.length > 0) return { observations, unchecked };
      const found = [...observations];
      for (const update of examined(await updatesOf(merge))) {
        for (const observation of await unfixed(rule, merge, update)) {
          if (!found.some((other) => isRepeat(other, observation))) found.push(observation);
        }
      }
      return {
        observations: found,
        unchecked: [...unchecked, ...(await remembered(gaps, merge, () => gapsIn(merge)))],
      };
    },
  };
}

function examined(updates: Update[]): Update[] {
  return updates.filter((_, index) => index < MOST_UPDATES / 2 || index >= updates.length - MOST_UPDATES / 2);
}

async function gapsIn(merge: Merge): Promise<Unchecked[]> {
  const unlanded = await merge.unlanded();
  const replaced = [...new Set(merge.earlierHeads)].filter((commit) => !unlanded.has(commit));
  const lost = replaced.length - (await presentCommits(merge.git, replaced)).length;
  const skipped = (await updatesOf(merge)).length - MOST_UPDATES;
  const reasons = [
    ...(lost > 0 ? [say.earlierHeadsLost(lost)] : []),
    ...(skipped > 0 ? [say.updatesSkipped(skipped)] : []),
  ];
  return reasons.map((reason) => ({ path: ".", reason }));
}

/** The faults that the update brought and the merged tree still has. A later mistake is the branch's own. */
async function unfixed(rule: Rule, merge: Merge, update: Update): Promise<Observation[]> {
  const faults = await faultsBroughtBy(rule, merge, update);
  const [base] = faults.length > 0 ? await mergeBases(merge.git, merge.target, update.own) : [];
  if (base === undefined) return [];
  const targetName = { ...merge.targetName, isTakenIn: true };
  const question = { ...forConflictsAlone(merge), head: update.own, targetName };
  const { observations } = await rule.check(await endingIn(merge.tree, question, base));
  return observations
    .filter((observation) => faults.some((fault) => isSameFault(fault, faultOf(observation))))
    .map(({ inHead: _, ...observation }) => observation);
}

async function faultsBroughtBy(rule: Rule, merge: Merge, update: Update): Promise<Fault[]> {
  const key = JSON.stringify([rule.name, merge.settings, update]);
  const known = brought.get(key);
  if (known) return known;
  const past = await remembered(pastMerges, update, () => pastMerge(merge, update));
  // Rules keep their compilers' programs for as long as the merge that they were given lives, so each gets a copy.
  const { observations = [], unchecked = [] } = past ? await rule.check({ ...past }).catch(unlessPast) : {};
  const faults = observations.map(faultOf);
  if (unchecked.length === 0) brought.set(key, faults);
  return faults;
}

/** git's own merge of the two, with each conflict as the author resolved it, and none of their other edits. */
async function pastMerge(question: Question, { commit, own, taken }: Update): Promise<Merge | undefined> {
  const plain = withoutSettling(forConflictsAlone(question));
  const merge = await mergeOf({ ...plain, target: taken, head: own, earlierHeads: [] });
  if (!merge || merge.conflicts.length === 0) return merge;
  const conflicted = merge.conflicts.flatMap(({ paths }) => paths);
  return endingIn(await withFilesOf(merge.git, merge.tree, commit, conflicted), merge, merge.base);
}

/** A wrong hash in a past merge is ignored, since no new commit could fix it. */
function unlessPast(error: unknown): RuleResult {
  if (error instanceof WrongHash) return { observations: [] };
  throw error;
}

/** Turns `type-error` off, so that the compiler does not look for the errors of past heads. */
function forConflictsAlone<Asked extends Question>(question: Asked): Asked {
  const { settings } = question;
  return { ...question, settings: { ...settings, rules: { ...settings.rules, "type-error": "off" } } };
}

/** The merge of two sides, as if its result were `tree`. */
async function endingIn(tree: string, sides: Question & Pick<Merge, "unlanded">, base: string): Promise<Merge> {
  const editsTo = async (side: string): Promise<string[]> =>
    (await changesBetween(sides.git, side, tree)).flatMap(({ before, after }) => (before && after?.path) ?? []);
  const [ours, theirs] = [await editsTo(sides.target), new Set(await editsTo(sides.head))];
  const contentMerged = ours.filter((path) => theirs.has(path));
  return mergeWith(sides, { tree, conflicts: [], contentMerged, base, unlanded: sides.unlanded });
}

function faultOf({ path, alsoAt = [], symbol, identity }: Observation): Fault {
  return { paths: [path, ...alsoAt.map((place) => place.path)], symbol, identity };
}

/** A fault outlives an edit to its line, a move of its file, and the mending of some of its places. */
function isSameFault(earlier: Fault, later: Fault): boolean {
  if (earlier.identity !== undefined && earlier.identity === later.identity) return true;
  if (earlier.symbol !== later.symbol) return false;
  return earlier.symbol !== undefined || earlier.paths.some((path) => later.paths.includes(path));
}

function isRepeat(one: Observation, other: Observation): boolean {
  const isSamePlace = one.line === other.line || one.identity === other.identity;
  return one.path === other.path && one.symbol === other.symbol && isSamePlace;
}
