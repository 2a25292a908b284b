import type { Landing } from "../model/card.js";
import type { Pause } from "../model/pause.js";
import { code, shortened, shortId } from "./text.js";

const HOW_TO_RESUME = "comment `/guard resume` on any pull request";

export function pausedAdvice({ by, reason }: Pick<Pause, "by" | "reason">): string {
  const why = reason === "" ? "" : `: ${code(shortened(reason, 300))}`;
  return `${by === null ? "The Guard" : code(by)} has paused landing in this repository${why}. To go on, ${HOW_TO_RESUME}.`;
}

export function otherTreeReason(pull: number | null, { commit }: Landing): string {
  return `#${pull} landed as ${shortId(commit)}, which is not what was judged`;
}

export function landedTwiceReason(pull: number | null): string {
  return `#${pull} landed again after someone had taken it off`;
}

/** For a landing that made the Guard pause. `title` completes "Landed as ..., ". */
export function alarmOf(landing: Landing): { title: string; text: string } | undefined {
  const { commit, target, insteadOf, isRepeated } = landing;
  const next = `The Guard paused landing. Check that ${code(target)} is sound, then ${HOW_TO_RESUME}.`;
  if (isRepeated) {
    const text = `This reached ${code(target)} twice: a push that the Guard had given up arrived late, and someone rewound ${code(target)} between the two. So what they took off is back. ${next}`;
    return { title: "but twice", text };
  }
  if (insteadOf === undefined) return undefined;
  const text = `GitHub merged this as ${shortId(commit)}, but that is not what the Guard judged: most likely ${code(target)} moved, or became its base, in the last moment. ${next}`;
  return { title: "but not as judged", text };
}
