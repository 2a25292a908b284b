import PQueue from "p-queue";
import type { HostTime, PullSnapshot } from "../model/facts.js";
import { snapshotOfBranch } from "./pulls.js";
import { type Api, hostTimeOf } from "./shapes.js";

/** GitHub counts whole seconds, and stamps a reply a moment after it has read the data. */
const OVERLAP_MS = 2000;
/** After this, even one who would ask nothing gets the changes: the landing that it follows may have run elsewhere. */
const FRESH_MS = 15_000;

interface Listing {
  pulls: Map<string, PullSnapshot>;
  at: HostTime;
}

/** One repository's open pull requests. Bringing the list up to date costs one request, however long it is. */
export class OpenPulls {
  /** Each call starts after it was asked for, and no slow one overwrites a newer. */
  readonly #turns = new PQueue({ concurrency: 1 });
  #known: Listing | undefined;
  #askedAt = 0;

  list(api: Api, ask: "all" | "changes" | "nothing"): Promise<PullSnapshot[]> {
    return this.#turns.add(async () => {
      if (ask === "all" || !this.#known) this.#known = await readAll(api);
      else if (ask === "changes" || Date.now() - this.#askedAt > FRESH_MS)
        this.#known = await updated(api, this.#known);
      else return sorted(this.#known);
      this.#askedAt = Date.now();
      return sorted(this.#known);
    });
  }
}

function sorted({ pulls }: Listing): PullSnapshot[] {
  return [...pulls.values()].sort((a, b) => (a.pull ?? 0) - (b.pull ?? 0));
}

/** Newest first: a pull request that opens between two pages then repeats an entry, and hides none. */
async function readAll({ octokit, repo }: Api): Promise<Listing> {
  const query = { ...repo, state: "open", sort: "created", direction: "desc", per_page: 100 } as const;
  const pulls = new Map<string, PullSnapshot>();
  let at: HostTime | undefined;
  for await (const page of octokit.paginate.iterator(octokit.pulls.list, query)) {
    at ??= hostTimeOf(page);
    for (const pull of page.data.map(snapshotOfBranch)) pulls.set(pull.subject, pull);
  }
  return { pulls, at: at ?? 0 };
}

/** Opening, closing, a push and a new base all count as updates. */
async function updated({ octokit, repo }: Api, known: Listing): Promise<Listing> {
  const query = { ...repo, state: "all", sort: "updated", direction: "desc", per_page: 30 } as const;
  const since = known.at - OVERLAP_MS;
  const pulls = new Map(known.pulls);
  let at: HostTime | undefined;
  for await (const page of octokit.paginate.iterator(octokit.pulls.list, query)) {
    at ??= hostTimeOf(page);
    for (const pull of page.data) {
      const listed = snapshotOfBranch(pull);
      if (pull.state === "open") pulls.set(listed.subject, listed);
      else pulls.delete(listed.subject);
    }
    if (page.data.some((pull) => Date.parse(pull.updated_at) < since)) break;
  }
  return { pulls, at: at ?? 0 };
}
