// A repository and its CI in simulated time, for the train and for the queues that it is compared with.
import { seeded } from "../sandbox/http/seeded.js";

/** The usual length of a run. Loads and waits are given in this unit. */
export const RUN_MS = 600_000;

export interface Load {
  cards: number;
  /** How many cards arrive in the time of one run, on average. */
  arrivals: number;
  /** The shares of cards that fail, of cards that fail only with the one before them, and of runs that flake. */
  bad: number;
  pairs: number;
  flakes: number;
  /** A run takes its usual time, give or take this share of it. */
  spread: number;
  parallelRuns: number;
}

export interface Run {
  /** The cards that had landed when it began, and then those that it tests. */
  base: number;
  cards: number[];
  endsAt: number;
  passes: boolean;
}

/** A queue is told of each arrival and each ended run, and acts on the world. */
export type Policy = (world: World) => () => void;

export class World {
  now = 0;
  /** Those that have arrived, and have neither landed nor been blocked. */
  readonly waiting = new Set<number>();
  readonly landed: number[] = [];
  readonly waits: number[] = [];
  readonly running = new Set<Run>();
  readonly arrivedAt: number[] = [];
  runs = 0;
  wakeAt: number | undefined;
  untested = 0;
  goodBlocked = 0;
  readonly #bad = new Set<number>();
  readonly #paired = new Set<number>();
  readonly #landedSet = new Set<number>();
  readonly #random: () => number;

  /** One seed gives every queue the same cards. `script` names the bad cards and the flaky runs instead. */
  constructor(
    readonly load: Load,
    seed: number,
    private readonly script: { bad: number[]; flakyRuns: number[] } = { bad: [], flakyRuns: [] },
  ) {
    this.#random = seeded(seed);
    for (let card = 0, at = 0; card < load.cards; card++) {
      at -= (Math.log(1 - this.#random()) * RUN_MS) / load.arrivals;
      this.arrivedAt.push(at);
      if (this.#random() < load.bad || script.bad.includes(card)) this.#bad.add(card);
      if (this.#random() < load.pairs) this.#paired.add(card);
    }
  }

  start(cards: number[], base = this.landed.length): Run {
    const isFlaky = this.#random() < this.load.flakes || this.script.flakyRuns.includes(this.runs);
    const endsAt = this.now + RUN_MS * (1 + this.load.spread * (2 * this.#random() - 1));
    const run = { base, cards, endsAt, passes: cards.length === 0 || (!isFlaky && this.#isSound(cards)) };
    this.runs++;
    this.running.add(run);
    if (this.running.size > this.load.parallelRuns) throw new Error("The queue has started too many runs.");
    return run;
  }

  hasEnded(run: Run) {
    return !this.running.has(run);
  }

  hasLanded(card: number) {
    return this.#landedSet.has(card);
  }

  cancel(run: Run) {
    this.running.delete(run);
  }

  /** Moves the target to the end of the run's cards. */
  land(run: Run) {
    const since = this.landed.slice(run.base);
    if (!run.passes || !this.hasEnded(run) || since.some((card, index) => run.cards[index] !== card)) this.untested++;
    for (const card of run.cards.filter((card) => this.waiting.delete(card))) {
      this.landed.push(card);
      this.#landedSet.add(card);
      this.waits.push((this.now - this.arrivedAt[card]) / RUN_MS);
    }
  }

  /** The agent of a good card asks again at once, and its wait goes on. */
  block(card: number) {
    this.waiting.delete(card);
    if (!this.#isSound([card])) return;
    this.goodBlocked++;
    this.waiting.add(card);
  }

  /** Runs that end at one moment are reported one after another, as webhooks are. */
  simulate(policy: Policy): this {
    const act = policy(this);
    for (let next = 0; next < this.load.cards || this.running.size > 0; act()) {
      const [run] = [...this.running].sort((a, b) => a.endsAt - b.endsAt);
      this.now = Math.min(
        run?.endsAt ?? Number.POSITIVE_INFINITY,
        this.arrivedAt[next] ?? Number.POSITIVE_INFINITY,
        this.wakeAt ?? Number.POSITIVE_INFINITY,
      );
      if (this.now === run?.endsAt) this.running.delete(run);
      else while (this.arrivedAt[next] === this.now) this.waiting.add(next++);
    }
    if (this.waiting.size > 0) throw new Error(`The queue has stalled with ${this.waiting.size} cards.`);
    return this;
  }

  #isSound(cards: number[]) {
    const has = (card: number) => this.#landedSet.has(card) || cards.includes(card);
    const clashes = (card: number) =>
      (this.#paired.has(card) && has(card - 1)) || (this.#paired.has(card + 1) && has(card + 1));
    return !cards.some((card) => this.#bad.has(card) || clashes(card));
  }
}
