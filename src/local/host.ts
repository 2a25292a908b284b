import { headsIn, headsInReflog, type Reflogs } from "../git/reflog.js";
import type { Host } from "../guard/host.js";
import { advance } from "./advance.js";
import { listBranches, readBranch, refReader } from "./branches.js";
import { commitMaker, requireIdentity } from "./commit.js";
import type { LocalRepository } from "./local-repository.js";
import { readTestRun } from "./test-runs.js";

/** Plain git has no checks, comments or labels, and whoever can run a command here may ask for anything. */
export function localHost(local: LocalRepository): Host {
  const readRef = refReader(local);
  // Each chain begins with a listing, and what that read serves all of its cards.
  let reflogs: Reflogs = new Map();
  let makeCommit = commitMaker(local);
  return {
    remote: async () => ({ url: local.remote ?? "." }),
    prepare: async () => {},
    async listOpen() {
      const listing = await listBranches(local);
      reflogs = listing.reflogs;
      makeCommit = commitMaker(local, listing.checkouts);
      return listing.open;
    },
    listLatestPushes: async () => [],
    readPullState: async () => "unknown",
    readFacts: (subject, known) => readBranch(local, subject, readRef, known),
    readCommands: async () => [],
    readTimeline: async () => ({}),
    readPushes: async () => [],
    async readEarlierHeads({ branch, head }) {
      const listed = headsIn(reflogs, branch);
      return listed.at(-1) === head ? listed : headsInReflog(local.workspace.home, `refs/heads/${branch}`);
    },
    canWrite: async () => true,
    remoteName: () => local.remote,
    async committer({ request }) {
      // The process that holds the lease lands the others' cards too, each in the name of whoever asked.
      const { login: name, email } = request?.actor ?? {};
      return name !== undefined && email !== undefined ? { name, email } : requireIdentity(local.workspace);
    },
    createCommit: ({ branch }, commit) => makeCommit(branch, commit),
    readTestRun: (...query) => readTestRun(local, ...query),
    advance: (_, swap) => advance(local, swap),
    report: async () => "shown",
  };
}
