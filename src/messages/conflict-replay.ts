import { type ConflictReplay, outcomeOf } from "../model/conflict-replay.js";
import { type Share, shareTable } from "./replay.js";
import { inSections, plural, shortId } from "./text.js";

/** The summary comes last, where the terminal stops. */
export function conflictReplayInTerminal({ conflicts, summary, isInterrupted, seconds }: ConflictReplay): string {
  const { merges, skipped, conflicted, settled, same, reordered, different, declined } = summary;
  const differing = conflicts
    .filter((conflict) => outcomeOf(conflict) === "different")
    .flatMap(({ commit, files }) =>
      files.filter(({ outcome }) => outcome === "different").map(({ path }) => `  ${shortId(commit)}  ${path}`),
    );
  const totals: Share[] = [
    [settled, "settled whole"],
    [same, "  as their authors did"],
    [reordered, "  as their authors did, but for order or formatting"],
    [different, "  otherwise than their authors did"],
    [conflicted - settled, "declined"],
    ...declined.map(({ reason, merges }): Share => [merges, `  ${reason}`]),
  ];
  return inSections([
    differing.length > 0 ? ["Settled otherwise than the author did:", ...differing] : [],
    [
      `Replayed ${plural(merges, "merge commit")} in ${seconds.toFixed(1)} s. git leaves a conflict in ${conflicted}.`,
      ...(conflicted > 0 ? shareTable(conflicted, totals) : []),
    ],
    skipped > 0
      ? [`Skipped ${plural(skipped, "commit")}: there is no merge-base, or this clone lacks files of that time.`]
      : [],
    isInterrupted ? ["Interrupted: older merges were not replayed."] : [],
  ]);
}
