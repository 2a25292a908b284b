import * as say from "../../messages/findings/overlaps.js";
import type { OverlappingWork } from "../../model/reservations.js";
import { levelOf, type RuleLevels } from "../../model/rules.js";
import { findingId } from "../../model/verdict.js";
import { isCollision, type Overlap, type Work } from "../../model/work.js";

/** What a card's overlaps add to its verdict. */
export function overlappingWorkOf(own: Pick<Work, "target">, overlaps: Overlap[], levels: RuleLevels): OverlappingWork {
  const overlapping: OverlappingWork = { findings: [], collisions: [], dependents: [] };
  const [overlapLevel, reservedLevel] = [levelOf("overlap", levels), levelOf("reserved-dependency", levels)];
  for (const overlap of overlaps) {
    const { subject, pull, branch, isReady, reserved, files, symbols, willConflict, youRelyOn } = overlap;
    if (reserved.length > 0 && reservedLevel !== "off") {
      const id = findingId("reserved-dependency", branch, ...reserved);
      overlapping.dependents.push({ subject, pull, branch, isReady, finding: id });
      const wording = say.reservedDependency(overlap, reserved, reservedLevel);
      if (!isReady)
        overlapping.findings.push({ id, rule: "reserved-dependency", severity: reservedLevel, ...wording, causes: [] });
    }

    const theyRelyOn = overlap.theyRelyOn.filter((name) => !reserved.includes(name));
    if (overlapLevel === "off" || [files, symbols, youRelyOn, theyRelyOn].every((list) => list.length === 0)) continue;
    const id = findingId("overlap", branch, ...willConflict, ...symbols);
    // Were both sides blocked, neither could ever land.
    const isYielding = isCollision(overlap) && overlap.hasRightOfWay;
    overlapping.findings.push({
      id,
      rule: "overlap",
      severity: isYielding ? overlapLevel : "warn",
      ...(files.length > 0 && { path: willConflict[0] ?? files[0] }),
      ...(symbols.length > 0 && { symbol: symbols[0] }),
      ...say.overlap({ ...overlap, theyRelyOn }, own.target),
      causes: [],
    });
    if (isCollision(overlap)) overlapping.collisions.push(id);
  }
  return overlapping;
}
