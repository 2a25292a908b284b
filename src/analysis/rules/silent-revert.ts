import { commitsNotOn, logCommits } from "../../git/history.js";
import { hunksBetween, type Span } from "../../git/hunks.js";
import { logLandings } from "../../git/landings.js";
import * as say from "../../messages/findings/reverts.js";
import type { Place } from "../../model/verdict.js";
import { causeOf } from "../causes.js";
import type { Merge } from "../merge.js";
import { readTexts } from "../read-texts.js";
import { isAnnounced, isDeclared } from "../reverts/announcements.js";
import { linesOf, removed } from "../reverts/delta.js";
import { doesMoreThanUndo, type Loss, lossesOf, pathsIn } from "../reverts/losses.js";
import type { FileDelta } from "../reverts/read-deltas.js";
import type { Undone } from "../reverts/undone.js";
import type { Observation, Rule } from "../rule.js";

const MOST_LANDINGS = 50;
const RECENT_SECONDS = 14 * 24 * 3600;
const DETAIL = { shareOfFiles: 0.25, lines: 10 };

/** A merge can only undo what the head has seen, so this looks back from the newest landing that the head holds. */
export const silentRevert: Rule = {
  name: "silent-revert",
  async check(merge) {
    const seen = await merge.lastSeenLanding();
    if (seen === undefined) return { observations: [] };
    const landings = await logLandings(merge.git, [`--max-count=${MOST_LANDINGS}`, seen]);
    const { own, losses } = await lossesOf(merge, landings);
    const lost = await accidents(merge, own, losses, (landings[0]?.time ?? 0) - RECENT_SECONDS);
    // A file that was too large to read has its id in place of its lines.
    const opaque = [...own.values()].flatMap(({ after, delta }) => (after && delta.has(after.oid) ? after : []));
    const { unchecked } = await readTexts(merge, opaque);
    return { observations: lost.length > 0 ? [await observed(merge, own, lost)] : [], unchecked };
  },
};

async function accidents(merge: Merge, own: Map<string, FileDelta>, losses: Loss[], since: number): Promise<Loss[]> {
  if (losses.length === 0) return [];
  const hasOwnWork = await doesMoreThanUndo(merge, own, losses);
  const isTelling = (loss: Loss) => looksAccidental(loss, loss.landing.time >= since, hasOwnWork);
  const silent = losses.some(isTelling) ? await unannounced(merge, losses) : [];
  // If one loss is an accident, so are the other whole ones, and the author must restore them all.
  return silent.some(isTelling) ? silent.filter((loss) => loss.isWhole || isTelling(loss)) : [];
}

function looksAccidental(loss: Loss, isRecent: boolean, hasOwnWork: boolean): boolean {
  const { landing, undone, isWhole, isAtBranchPoint } = loss;
  if (undone.some(({ how }) => how === "left-out")) return true;
  if (!isRecent) return false;
  // Deleting recent work is ordinary. It is suspect only if the latest landing goes entirely, in a branch about
  // something else.
  if (undone.every(({ how }) => how === "removed" || how === "squashed"))
    return isWhole && isAtBranchPoint && hasOwnWork;
  // Restoring a detail of a large landing is ordinary too.
  const lines = undone.reduce((count, { lost }) => count + lost.size, 0);
  return lines >= DETAIL.lines || undone.length > landing.changes.length * DETAIL.shareOfFiles;
}

async function unannounced(merge: Merge, losses: Loss[]): Promise<Loss[]> {
  const { git, target, head, unlanded, description, declared } = merge;
  const own = await unlanded();
  const commits = (await logCommits(git, [`${target}..${head}`])).filter(({ commit }) => own.has(commit));
  const messages = [description, ...commits.map(({ subject, body }) => `${subject}\n${body}`)];
  const silent: Loss[] = [];
  for (const loss of losses) {
    const { landing, undone } = loss;
    const merged = await commitsNotOn(git, `${landing.commit}^`, [landing.commit]);
    const isLeftOut = undone.some(({ how }) => how === "left-out");
    // A stale commit may name the version that it was written for, so only a lone line counts as set on purpose.
    const back = undone.flatMap(({ lost }) => removed(lost));
    const restored = back.length === undone.length && !isLeftOut ? back : [];
    const subject = { ...causeOf(landing), commits: [...merged.keys()], paths: pathsIn(undone), isLeftOut, restored };
    if (!isDeclared(declared?.reverts ?? [], subject) && !isAnnounced(messages, subject)) silent.push(loss);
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
  const holdsLost = (lines: string[] = [], { start, count }: Span) =>
    lines.slice(start - 1, start - 1 + count).some((line) => lost.has(line));
  const hunk = hunks.find(({ before, after }) => holdsLost(old, before) || holdsLost(fresh, after));
  return { path: after.path, line: Math.max(1, hunk?.after.start ?? 1) };
}
