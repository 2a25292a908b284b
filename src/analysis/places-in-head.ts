import { hunksBetween, lineAfter } from "../git/hunks.js";
import { isRegularFile } from "../git/trees.js";
import type { Place } from "../model/verdict.js";
import type { Merge } from "./merge.js";

/** Maps places in the merged tree back to the head. A file that the head does not have has no place there. */
export async function placesInHead(merge: Merge, places: Place[]): Promise<Place[]> {
  const changes = await merge.unseenChanges();
  const mapped: Place[] = [];
  for (const path of new Set(places.map((place) => place.path))) {
    const here = places.filter((place) => place.path === path);
    const { before: inHead, after: merged } = changes.find((change) => change.after?.path === path) ?? {};
    if (!merged) mapped.push(...here);
    else if (inHead && isRegularFile(inHead) && isRegularFile(merged)) {
      const hunks = await hunksBetween(merge.git, merged.oid, inHead.oid);
      for (const { line, endLine } of here) {
        const last = lineAfter(hunks, endLine ?? line);
        const first = Math.min(lineAfter(hunks, line, "below"), last);
        mapped.push({ path: inHead.path, line: first, endLine: endLine && last });
      }
    }
  }
  return mapped;
}
