import { headsInReflog } from "../git/earlier-heads.js";
import type { Host } from "../guard/host.js";
import { advance } from "./advance.js";
import { listBranches, readBranch, refReader } from "./branches.js";
import { commitFor } from "./commit.js";
import { requireIdentity } from "./identity.js";
import type { Place } from "./place.js";

/** Plain git has no checks, comments or labels, and whoever can run a command here may ask for anything. */
export function localHost(place: Place): Host {
  const readRef = refReader(place);
  return {
    remote: async () => ({ url: place.remote ?? "." }),
    prepare: async () => {},
    listOpen: () => listBranches(place),
    listLatestPushes: async () => [],
    readPullStanding: async () => "unknown",
    readFacts: (subject) => readBranch(place, subject, readRef),
    readCommands: async () => [],
    readTimeline: async () => ({}),
    readPushes: async () => [],
    readEarlierHeads: (branch) => headsInReflog(place.workspace.home, `refs/heads/${branch}`),
    canWrite: async () => true,
    remoteName: () => place.remote,
    async committer({ request }) {
      // The process that holds the lease lands the others' cards too, each in the name of whoever asked.
      const { login: name, email } = request?.actor ?? {};
      return name !== undefined && email !== undefined ? { name, email } : requireIdentity(place.workspace);
    },
    createCommit: ({ branch }, commit) => commitFor(place, branch, commit),
    advance: (_, swap) => advance(place, swap),
    report: async () => "shown",
  };
}
