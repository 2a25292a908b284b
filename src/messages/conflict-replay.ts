import { type ConflictReplay, outcomeOf } from "../model/conflict-replay.js";
import { table } from "./replay.js";
import { plural, printable, shortId } from "./text.js";

/** The summary comes last, where the terminal stops. */
export function conflictReplayInTerminal({ conflicts, summary, isInterrupted, seconds }: ConflictReplay): string {
  const { merges, skipped, conflicted, settled, same, reordered, different, declined } = summary;
  const differing = conflicts
    .filter((conflict) => outcomeOf(conflict) === "different")
    .flatMap(({ commit, files }) =>
      files.filter(({ outcome }) => outcome === "different").map(({ path }) => `  ${shortId(commit)}  ${path}`),
    );
  const row = (count: number, meaning: string) => [
    `  ${String(count).padStart(String(conflicted).length)}`,
    `${Math.round((100 * count) / conflicted)}%`.padStart(4),
    meaning,
  ];
  const totals = [
    row(settled, "settled whole"),
    row(same, "  as their authors did"),
    row(reordered, "  as their authors did, but for order or formatting"),
    row(different, "  otherwise than their authors did"),
    row(conflicted - settled, "declined"),
    ...declined.map(({ reason, merges }) => row(merges, `  ${reason}`)),
  ];
  const sections = [
    differing.length > 0 ? ["Settled otherwise than the author did:", ...differing] : [],
    [
      `Replayed ${plural(merges, "merge commit")} in ${seconds.toFixed(1)} s. git leaves a conflict in ${conflicted}.`,
      ...(conflicted > 0 ? table(totals) : []),
    ],
    skipped > 0
      ? [`Skipped ${plural(skipped, "commit")}: there is no merge-base, or this clone lacks files of that time.`]
      : [],
    isInterrupted ? ["Interrupted: older merges were not replayed."] : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join("\n"))
    .join("\n\n");
}
