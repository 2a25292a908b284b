import { LRUCache } from "lru-cache";
import { tryTogether } from "../../analysis/footprint/trial.js";
import { needsTrial, type Trial } from "../../model/overlap.js";
import type { Settings } from "../../model/settings.js";
import type { Footprint, Work } from "../../model/work.js";
import type { RepositoryContext } from "../context.js";
import { fetchCommits, knownTip } from "../observe/targets.js";

// Commit ids name their content, so one cache serves every repository.
const remembered = new LRUCache<string, Trial>({ max: 20_000 });

/** The trial merges that one comparison needs. Asking for one that is not at hand notes it as missing. */
export class Trials {
  readonly #known = new Map<string, Trial>();
  readonly #missing = new Map<string, { target: string; pair: [Footprint, Footprint] }>();

  constructor(
    private readonly context: RepositoryContext,
    private readonly resolve: Settings["resolve"],
  ) {}

  get areMissing(): boolean {
    return this.#missing.size > 0;
  }

  of({ footprint: a, target }: Work, { footprint: b }: Work): Trial | undefined {
    if (!a || !b || !needsTrial(a, b)) return undefined;
    const key = [a, b]
      .map(({ head, base }) => `${head} ${base}`)
      .sort()
      .concat(this.resolve)
      .join();
    const trial = this.#known.get(key) ?? remembered.get(key);
    if (!trial) this.#missing.set(key, { target, pair: [a, b] });
    return trial;
  }

  /** False when none was missing. */
  async runMissing(): Promise<boolean> {
    const missing = [...this.#missing];
    if (missing.length === 0) return false;
    this.#missing.clear();
    const { context } = this;
    const gone = await fetchCommits(
      context,
      missing.flatMap(([, { pair }]) => pair.map(({ head }) => head)),
    );
    for (const [key, { target, pair }] of missing) {
      const tip = await knownTip(context, target);
      const trial =
        tip !== null &&
        !pair.some(({ head }) => gone.includes(head)) &&
        (await tryTogether(context.clone.dir, tip, ...pair, this.resolve));
      if (trial) remembered.set(key, trial);
      this.#known.set(key, trial || { conflicts: [] });
    }
    return true;
  }
}
