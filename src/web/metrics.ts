// What /metrics shows. No label names a repository, a branch or a person.
import { Counter, collectDefaultMetrics, exponentialBuckets, Gauge, Histogram, Registry } from "prom-client";
import type { Outcome } from "../model/attempt.js";
import type { Job } from "../model/job.js";
import type { Meter } from "../model/meter.js";
import type { RuleName } from "../model/rules.js";

let ofProcess: Registry | undefined;

export class Metrics implements Meter {
  readonly #registry = new Registry();
  readonly #jobWaits = this.#seconds("job_wait", "From waking a job to its start", ["kind"]);
  readonly #jobRuns = this.#seconds("job", "How long a job ran", ["kind"]);
  readonly #jobFailures = this.#counter("job_failures", "Jobs that failed, each to be retried", ["kind"]);
  readonly #rules = this.#seconds("verdict_rule", "One rule's part of a verdict", ["rule"]);
  readonly #landings = this.#seconds("landing", "From starting an attempt to settling it", ["outcome"]);
  readonly #queueWaits = this.#seconds("queue_wait", "From the request to land a card to Done", [], 1);
  readonly #lostRaces = this.#counter("lost_races", "Attempts whose target moved first", []);
  readonly #budget = new Gauge({
    name: "guard_github_budget_remaining",
    help: "The requests that GitHub last said were left",
    labelNames: ["installation", "resource"],
    registers: [this.#registry],
  });
  readonly #cards = new Gauge({
    name: "guard_cards",
    help: "Live cards in all repositories",
    labelNames: ["state"],
    registers: [this.#registry],
  });

  jobRan({ kind }: Job, waitedMs: number, ms: number): void {
    this.#jobWaits.observe({ kind }, waitedMs / 1000);
    this.#jobRuns.observe({ kind }, ms / 1000);
  }

  jobFailed({ kind }: Job): void {
    this.#jobFailures.inc({ kind });
  }

  ruleRan(rule: RuleName, ms: number): void {
    this.#rules.observe({ rule }, ms / 1000);
  }

  attemptEnded(outcome: Outcome["kind"], ms: number): void {
    this.#landings.observe({ outcome }, ms / 1000);
    if (outcome === "raced") this.#lostRaces.inc();
  }

  cardLanded(waitedMs: number): void {
    this.#queueWaits.observe(Math.max(0, waitedMs) / 1000);
  }

  budgetSeen(installation: number, resource: string, remaining: number): void {
    this.#budget.set({ installation, resource }, remaining);
  }

  /** `cards` is by state, and undefined while the database cannot say. */
  async scrape(cards: Record<string, number> | undefined): Promise<Response> {
    this.#cards.reset();
    for (const [state, count] of Object.entries(cards ?? {})) this.#cards.set({ state }, count);
    // Node's own observers cannot be stopped, so a process starts them once, and only if someone is looking.
    if (!ofProcess) {
      ofProcess = new Registry();
      collectDefaultMetrics({ register: ofProcess });
    }
    const text = await Registry.merge([this.#registry, ofProcess]).metrics();
    return new Response(text, { headers: { "content-type": this.#registry.contentType } });
  }

  #seconds(name: string, help: string, labelNames: string[], shortest = 0.005): Histogram {
    const buckets = exponentialBuckets(shortest, 3, 11).map((bound) => Number(bound.toPrecision(2)));
    return new Histogram({ name: `guard_${name}_seconds`, help, labelNames, buckets, registers: [this.#registry] });
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `guard_${name}_total`, help, labelNames, registers: [this.#registry] });
  }
}
