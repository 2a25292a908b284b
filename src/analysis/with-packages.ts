import { LRUCache } from "lru-cache";
import * as say from "../messages/findings/packages.js";
import { errorText } from "../model/redact.js";
import type { Verdict } from "../model/verdict.js";
import type { Fetcher } from "../packages/fetcher.js";
import { cacheKey, type PackageRequest, RegistryDown } from "../packages/supply.js";
import type { Question } from "./question.js";

/** For one verdict. A real application's code reaches a few hundred. */
const MOST_PACKAGES = 3000;
/** An analysis that began before a package arrived asks for it again, so a second request is no error. */
const MOST_TRIES = 3;

/** An analysis that stopped for want of packages. */
export interface MissingPackages {
  wanted: PackageRequest[];
}

export interface FetchOptions {
  fetcher: Fetcher;
  /** Whether an outage is thrown, for a caller that tries again later, in place of being put in the verdict. */
  throwsOutage?: boolean;
  /** Throws `PackagesPending` in place of waiting for the network. */
  cannotWait?: boolean;
}

/** The packages are on their way. Ask again once `ended` resolves. */
export class PackagesPending extends Error {
  constructor(readonly ended: Promise<unknown>) {
    super("The declarations of some packages are being fetched.");
  }
}

type Analyse = (question: Question) => Promise<Verdict | MissingPackages>;

/** The failures of background fetches, by head. Without them, a caller that cannot wait would never learn of an outage. */
const outages = new LRUCache<string, RegistryDown>({ max: 1000, ttl: 10 * 60_000 });

/** Analyses and fetches in turn, since only a package's declarations tell which others they need. */
export async function withPackages(question: Question, analyse: Analyse, fetching: FetchOptions): Promise<Verdict> {
  const { fetcher, throwsOutage, cannotWait } = fetching;
  const tries = new Map<string, number>();
  for (let outage: string | undefined; ; ) {
    const answer = await analyse({ ...question, supply: { ...fetcher.supplyFor(question.packageAccess), outage } });
    if (!("wanted" in answer)) return answer;
    try {
      if (cannotWait) throw fetchInBackground(question, analyse, fetching);
      for (const one of answer.wanted) {
        const count = (tries.get(cacheKey(one)) ?? 0) + 1;
        tries.set(cacheKey(one), count);
        if (count > MOST_TRIES) throw RegistryDown.of(one.locked, say.CACHE_TOO_SMALL);
        if (tries.size > MOST_PACKAGES) throw RegistryDown.of(one.locked, say.tooMany(MOST_PACKAGES));
      }
      await fetcher.fetch(answer.wanted);
    } catch (error) {
      if (throwsOutage || !(error instanceof RegistryDown)) throw error;
      outage = error.message;
    }
  }
}

/**
 * Starts fetching in the background, and returns what to throw meanwhile. A caller that retries gets the last outage
 * until a fetch succeeds, so that its retries back off.
 */
function fetchInBackground(
  question: Question,
  analyse: Analyse,
  fetching: FetchOptions,
): PackagesPending | RegistryDown {
  const { fetcher, throwsOutage } = fetching;
  const outage = outages.get(question.head);
  if (outage && !throwsOutage) {
    outages.delete(question.head);
    return outage;
  }
  const ended = withPackages(question, analyse, { fetcher, throwsOutage: true }).then(
    () => outages.delete(question.head),
    (error: unknown) => outages.set(question.head, new RegistryDown(errorText(error))),
  );
  return outage ?? new PackagesPending(ended);
}
