import { isRegularFile } from "../../git/trees.js";
import { fileTooLarge } from "../../messages/findings/analysis.js";
import { doesNotParse } from "../../messages/findings/references.js";
import type { Unchecked } from "../../model/verdict.js";
import { listingOf } from "../languages/all.js";
import type { Merge } from "../merge.js";
import { FILE_LIMIT_BYTES } from "../symbols/blobs.js";
import { definitionBlobs, loadDefinitions } from "../symbols/readers.js";
import { isCopied, referenceAnalysesOf } from "./examine.js";
import type { Sides } from "./sides.js";

/** Where the target changed nothing in a language there is no conflict to find, so only a small change is parsed. */
const MOST_ONE_SIDED = 20;

export async function unreadableFiles(merge: Merge): Promise<Unchecked[]> {
  const wanted = (await referenceAnalysesOf(merge)).flatMap(({ sides }) => [...sides.unreadable]);
  return [...wanted, ...(await unreadableInHead(merge))]
    .filter(([path]) => !merge.isIgnored(path))
    .map(([path, why]) => ({
      path,
      reason: why === "size" ? fileTooLarge(FILE_LIMIT_BYTES / 1024 ** 2) : doesNotParse(listingOf(path)?.name ?? ""),
    }));
}

async function unreadableInHead(merge: Merge): Promise<Sides["unreadable"]> {
  const examined = (await referenceAnalysesOf(merge)).map(({ listing }) => listing);
  const files = (await merge.landingChanges()).flatMap(({ after }) => {
    const listing = after && isRegularFile(after) && !isCopied(after.path) ? listingOf(after.path) : undefined;
    return after && listing && !examined.includes(listing) ? after : [];
  });
  if (merge.base === merge.target || files.length > MOST_ONE_SIDED) return new Map();
  const blobs = definitionBlobs(merge.git);
  await loadDefinitions(blobs, files);
  return new Map(files.filter((file) => blobs.outline(file)?.isUnreadable).map(({ path }) => [path, "syntax"]));
}
