import PQueue from "p-queue";
import type { HostTime, PullSnapshot } from "../model/facts.js";
import { snapshotOfBranch } from "./pulls.js";
import { type Api, hostTimeOf } from "./shapes.js";

/** GitHub counts whole seconds, and stamps a reply a moment after it has read the data. */
const OVERLAP_MS = 2000;
/** After this, even one who would ask nothing gets the changes: the landing that it follows may have run elsewhere. */
const FRESH_MS = 15_000;
/** Read newest first, a pull request that opens between two pages repeats an entry, and hides none. */
const ALL = { state: "open", sort: "created", per_page: 100 } as const;
/** Opening, closing, a push and a new base all count as updates. */
const UPDATED = { state: "all", sort: "updated", per_page: 30 } as const;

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
      if (ask !== "nothing" || !this.#known || Date.now() - this.#askedAt > FRESH_MS) {
        this.#known = await read(api, ask === "all" ? undefined : this.#known);
        this.#askedAt = Date.now();
      }
      return [...this.#known.pulls.values()].sort((a, b) => (a.pull ?? 0) - (b.pull ?? 0));
    });
  }
}

/** With a `known` listing, it reads only what has been updated since. */
async function read({ octokit, repo }: Api, known?: Listing): Promise<Listing> {
  const query = { ...repo, ...(known ? UPDATED : ALL), direction: "desc" } as const;
  const pulls = new Map(known?.pulls);
  let at: HostTime | undefined;
  for await (const page of octokit.paginate.iterator(octokit.pulls.list, query)) {
    at ??= hostTimeOf(page);
    for (const pull of page.data) {
      const listed = snapshotOfBranch(pull);
      if (pull.state === "open") pulls.set(listed.subject, listed);
      else pulls.delete(listed.subject);
    }
    if (known && page.data.some((pull) => Date.parse(pull.updated_at) < known.at - OVERLAP_MS)) break;
  }
  return { pulls, at: at ?? 0 };
}
