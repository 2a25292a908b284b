import PQueue from "p-queue";
import type { HostTime, Sighting } from "../model/facts.js";
import { sightingOf } from "./pulls.js";
import { type Api, hostTimeOf } from "./shapes.js";

/** GitHub counts whole seconds, and stamps a reply a moment after it has read the data. */
const OVERLAP_MS = 2000;

/** One repository's open pull requests. Bringing the list up to date costs one request, however long it is. */
export class OpenPulls {
  /** Each call starts after it was asked for, and no slow one overwrites a newer. */
  readonly #turns = new PQueue({ concurrency: 1 });
  #known: { pulls: Map<string, Sighting>; at: HostTime } | undefined;

  readAll(api: Api): Promise<Sighting[]> {
    return this.#turns.add(() => this.#readAll(api));
  }

  update(api: Api): Promise<Sighting[]> {
    return this.#turns.add(() => this.#update(api));
  }

  /** Newest first: a pull request that opens between two pages then repeats an entry, and hides none. */
  async #readAll({ octokit, repo }: Api): Promise<Sighting[]> {
    const query = { ...repo, state: "open", sort: "created", direction: "desc", per_page: 100 } as const;
    const pulls = new Map<string, Sighting>();
    let at: HostTime | undefined;
    for await (const page of octokit.paginate.iterator(octokit.pulls.list, query)) {
      at ??= hostTimeOf(page);
      for (const pull of page.data.map(sightingOf)) pulls.set(pull.subject, pull);
    }
    return this.#keep(pulls, at);
  }

  /** Opening, closing, a push and a new base all count as updates. */
  async #update(api: Api): Promise<Sighting[]> {
    if (!this.#known) return this.#readAll(api);
    const { octokit, repo } = api;
    const query = { ...repo, state: "all", sort: "updated", direction: "desc", per_page: 30 } as const;
    const since = this.#known.at - OVERLAP_MS;
    const pulls = new Map(this.#known.pulls);
    let at: HostTime | undefined;
    for await (const page of octokit.paginate.iterator(octokit.pulls.list, query)) {
      at ??= hostTimeOf(page);
      for (const pull of page.data) {
        const sighting = sightingOf(pull);
        if (pull.state === "open") pulls.set(sighting.subject, sighting);
        else pulls.delete(sighting.subject);
      }
      if (page.data.some((pull) => Date.parse(pull.updated_at) < since)) break;
    }
    return this.#keep(pulls, at);
  }

  #keep(pulls: Map<string, Sighting>, at = 0): Sighting[] {
    this.#known = { pulls, at };
    return [...pulls.values()].sort((a, b) => (a.pull ?? 0) - (b.pull ?? 0));
  }
}
