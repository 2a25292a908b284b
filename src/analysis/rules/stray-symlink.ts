import { readBlobs } from "../../git/objects.js";
import type { Entry } from "../../git/trees.js";
import * as say from "../../messages/findings/leftovers.js";
import type { Rule } from "../rule.js";

const LINK_MODE = "120000";
const ABSOLUTE = /^(\/|\\\\|[a-z]:[\\/])/i;
// A test of how a program treats such a link needs one, and takes a file that every machine has.
const TEST_FOLDER = /(^|\/)_*(tests?|fixtures?|testdata)_*\//;
const SYSTEM_FILE = /^\/(etc\/|dev\/[^/]+$)/;
/** Linux gives up on a path after this many, so a loop of links leads nowhere. */
const MOST_HOPS = 40;

export const straySymlink: Rule = {
  name: "stray-symlink",
  async check(merge) {
    const added = (await merge.landingChanges()).filter(({ after }) => isLink(after) && !merge.isIgnored(after.path));
    if (added.length === 0) return { observations: [] };
    const links = (await merge.mergedFiles()).filter(isLink);
    const oids = links.map(({ oid }) => oid);
    const blobs = await readBlobs(merge.git, oids);
    const destinations = new Map(links.map(({ path, oid }) => [path, String(blobs.get(oid))]));

    const observations = added.flatMap(({ before, after }) => {
      const path = after?.path ?? "";
      const destination = destinations.get(path) ?? "";
      if (!leadsOut(path, destinations)) return [];
      // One that the target has, and that the branch only moves, is not the branch's doing.
      const isMoved = isLink(before) && before.oid === after?.oid;
      if (isMoved && leadsOut(before.path, new Map([...destinations, [before.path, destination]]))) return [];
      const isGuess = TEST_FOLDER.test(path) && SYSTEM_FILE.test(destination);
      return { ...say.straySymlink(path, destination), path, causes: [], identity: destination, isGuess };
    });
    return { observations };
  },
};

function isLink(entry: Entry | undefined): entry is Entry {
  return entry?.mode === LINK_MODE;
}

/** Walks the path as a file system would, since `..` after a link leaves the folder that the link leads to. */
function leadsOut(path: string, destinations: Map<string, string>): boolean {
  const walked: string[] = [];
  let [ahead, hops] = [path.split("/"), 0];
  for (let name = ahead.shift(); name !== undefined && hops <= MOST_HOPS; name = ahead.shift()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (walked.pop() === undefined) return true;
      continue;
    }
    const destination = destinations.get([...walked, name].join("/"));
    if (destination === undefined) walked.push(name);
    else if (ABSOLUTE.test(destination)) return true;
    else [ahead, hops] = [[...destination.split("/"), ...ahead], hops + 1];
  }
  return false;
}
