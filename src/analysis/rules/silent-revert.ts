import { commitsNotOn, logCommits } from "../../git/history.js";
import { hunksBetween } from "../../git/hunks.js";
import { type Landing, logLandings } from "../../git/landings.js";
import * as say from "../../messages/findings/reverts.js";
import type { Place } from "../../model/verdict.js";
import { causeOf } from "../causes.js";
import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import { isAnnounced } from "../reverts/announcements.js";
import { withoutCarriedOver } from "../reverts/carried-over.js";
import { linesOf, sum } from "../reverts/delta.js";
import { leftOutOfMerges } from "../reverts/left-out.js";
import { comparable, type FileDelta, pathOf, readDeltas } from "../reverts/read-deltas.js";
import { type Undone, undoneIn } from "../reverts/undone.js";
import type { Observation, Rule } from "../rule.js";

const MOST_LANDINGS = 50;
const RECENT_SECONDS = 14 * 24 * 3600;

/** What the branch takes back of one landing. */
interface Loss {
  landing: Landing;
  undone: Undone[];
  /** Whether the branch touches all of the landing's files and takes back most. */
  isWhole: boolean;
}

/** A merge can only undo what the head has seen, so this looks back from the newest landing that the head holds. */
export const silentRevert: Rule = {
  name: "silent-revert",
  async check(merge) {
    const seen = await merge.lastSeenLanding();
    if (seen === undefined) return { observations: [] };
    const landings = await logLandings(merge.git, [`--max-count=${MOST_LANDINGS}`, seen]);
    const { own, losses } = await lossesOf(merge, landings);
    const since = (landings[0]?.time ?? 0) - RECENT_SECONDS;
    const hasOwnWork = await doesMoreThanUndo(merge, own, losses);
    const isTelling = (loss: Loss) => looksAccidental(loss, loss.landing.time >= since, hasOwnWork);
    if (!losses.some(isTelling)) return { observations: [] };

    const silent = await unannounced(merge, losses);
    if (!silent.some(isTelling)) return { observations: [] };
    // One accident explains the others, and the next step must bring all of them back.
    const lost = silent.filter((loss) => loss.isWhole || isTelling(loss));
    return { observations: [await observed(merge, own, lost)] };
  },
};

async function lossesOf(merge: Merge, landings: Landing[]): Promise<{ own: Map<string, FileDelta>; losses: Loss[] }> {
  const changes = comparable(merge, await merge.landingChanges());
  const ownPaths = new Set(changes.map(pathOf));
  const shared = landings.map((landing) => landing.changes.filter((change) => ownPaths.has(pathOf(change))));
  const sharedPaths = new Set(shared.flat().map(pathOf));
  const [files = [], ...theirs] = await readDeltas(merge, [
    changes.filter((change) => sharedPaths.has(pathOf(change))),
    ...shared,
  ]);
  const own = new Map(files.map((file) => [file.path, file]));
  const landed = landings.flatMap((landing, index) => (theirs[index] ?? []).map((file) => ({ ...file, landing })));

  const found = await withoutCarriedOver(merge, [
    ...files.flatMap((file) =>
      undoneIn(
        file,
        landed.filter(({ path }) => path === file.path),
      ),
    ),
    ...(await leftOutOfMerges(merge, own, landed)),
  ]);
  const losses = landings.flatMap((landing) => {
    const undone = found.filter(({ change }) => change.landing === landing);
    if (undone.length === 0) return [];
    const paths = comparable(merge, landing.changes).map(pathOf);
    return {
      landing,
      undone,
      isWhole: paths.every((path) => own.has(path)) && pathsIn(undone).length * 2 >= paths.length,
    };
  });
  return { own, losses };
}

/** Deleting fresh work is ordinary, unless a whole landing goes in a branch that is about something else. */
function looksAccidental({ undone, isWhole }: Loss, isRecent: boolean, hasOwnWork: boolean): boolean {
  const ways = new Set(undone.map(({ how }) => how));
  return ways.has("left-out") || (isRecent && (ways.has("restored") || (isWhole && hasOwnWork)));
}

async function doesMoreThanUndo(merge: Merge, own: Map<string, FileDelta>, losses: Loss[]): Promise<boolean> {
  const changes = [...new Set(losses.flatMap(({ undone }) => undone.map(({ change }) => change)))];
  return comparable(merge, await merge.landingChanges()).some((change) => {
    const file = own.get(pathOf(change));
    return (
      !file || sum(file.delta, ...changes.flatMap(({ path, delta }) => (path === file.path ? delta : []))).size > 0
    );
  });
}

async function unannounced({ git, target, head, unlanded, description }: Merge, losses: Loss[]): Promise<Loss[]> {
  const commits = (await logCommits(git, [`${target}..${head}`])).filter(({ commit }) => unlanded.has(commit));
  const messages = [description, ...commits.map(({ subject, body }) => `${subject}\n${body}`)];
  const silent: Loss[] = [];
  for (const loss of losses) {
    const { landing, undone } = loss;
    const merged = await commitsNotOn(git, `${landing.commit}^`, [landing.commit]);
    const subject = { ...causeOf(landing), commits: [...merged.keys()], details: pathsIn(undone) };
    if (!isAnnounced(messages, subject)) silent.push(loss);
  }
  return silent;
}

async function observed(merge: Merge, own: Map<string, FileDelta>, losses: Loss[]): Promise<Observation> {
  const paths = pathsIn(losses.flatMap(({ undone }) => undone));
  const causes = losses.map(({ landing, undone }) => ({ ...causeOf(landing), path: undone[0]?.change.path }));
  // A file that is still there can carry an annotation.
  const shown = losses.flatMap(({ undone }) => undone).find(({ change }) => own.get(change.path)?.after);
  const place = shown ? await placeOf(merge, own.get(shown.change.path), shown) : undefined;
  const identity = [...causes.map(({ commit }) => commit), ...paths].join("\n");
  return { ...say.silentRevert(paths, causes, merge.targetName), path: paths[0], ...place, causes, identity };
}

/** Where, in the merged file, the first of the lost lines would stand. */
async function placeOf(merge: Merge, file: FileDelta | undefined, { lost }: Undone): Promise<Place | undefined> {
  const { before, after } = file ?? {};
  if (!after) return undefined;
  const { textOf } = await readTexts(merge, before ? [before, after] : [after]);
  const [old, fresh] = [before && textOf(before), textOf(after)].map((text) => linesOf(text?.trimEnd() ?? ""));
  const hunks = before && textOf(before) && textOf(after) ? await hunksBetween(merge.git, before.oid, after.oid) : [];
  const holdsLost = (lines: string[] = [], { start, count }: { start: number; count: number }) =>
    lines.slice(start - 1, start - 1 + count).some((line) => lost.has(line));
  const hunk = hunks.find(({ before, after }) => holdsLost(old, before) || holdsLost(fresh, after));
  return { path: after.path, line: Math.max(1, hunk?.after.start ?? 1) };
}

function pathsIn(undone: Undone[]): string[] {
  return [...new Set(undone.map(({ change }) => change.path))].sort();
}
