import { LRUCache } from "lru-cache";
import { PackagesPending } from "../../analysis/with-packages.js";
import type { Attempt, Outcome } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import type { PullSnapshot } from "../../model/facts.js";
import { LONGEST_CHAIN, type TestResult } from "../../model/plan/queue.js";
import { errorText } from "../../model/redact.js";
import type { CardChange } from "../../model/transition.js";
import { changeCard } from "../../store/cards.js";
import { type Lease, LeaseLost } from "../../store/lease.js";
import type { RepositoryContext } from "../context.js";

/** Then other repositories get their turn. */
const MOST_ATTEMPTS = 40;
/** After a lost race, what the host said this recently is not asked again: every request widens the next race. */
const FRESH_MS = 5000;

/** The cards that can land together: those with one target and, on an agent's machine, one test command. */
export interface Lane {
  target: string;
  test?: string;
}

/** One holding of the lease, with what it remembers from one step to the next. */
export class Turn {
  /** The cards that have met an error. This turn leaves them alone, so that they cannot stall the rest. */
  readonly skipped = new Set<string>();
  /** The cards that could not be merged where the plan put them. They are tried again once an attempt has ended. */
  readonly passedOver = new Set<string>();
  /** By commit: what CI has just said. A turn may build for minutes, and a run that ends meanwhile must not wait. */
  readonly results = new LRUCache<string, TestResult>({ max: 1000, ttl: FRESH_MS, ttlResolution: 0, perf: Date });
  /** The targets whose attempts have to be waited for. */
  readonly leftTargets = new Set<string>();
  /** The cards whose facts were just read. */
  readonly confirmed = new LRUCache<string, true>({ max: LONGEST_CHAIN, ttl: FRESH_MS });
  /** The attempt that it has built and has yet to push or hand to CI. Only this clone has its commits. */
  built: string | undefined;
  readonly #listing = new LRUCache<"open", PullSnapshot[]>({ max: 1, ttl: FRESH_MS });
  readonly #idleLanes: Lane[] = [];
  readonly #faults: unknown[] = [];
  readonly #deadlines: number[] = [];
  #attempts = 0;
  #attemptBeganAt = performance.now();
  #hasLanded = false;

  constructor(
    readonly context: RepositoryContext,
    readonly lease: Lease,
  ) {}

  get isOver(): boolean {
    return this.#attempts >= MOST_ATTEMPTS;
  }

  /** From the host rather than from our cards, of which a lost event may have left one out. */
  async openWork(): Promise<PullSnapshot[]> {
    const open = this.#listing.get("open") ?? (await this.context.host.listOpen("changes"));
    this.#listing.set("open", open, { noUpdateTTL: true });
    return open;
  }

  async change(card: Card, ...changes: CardChange[]): Promise<void> {
    await this.lease.write((tx) => changeCard(tx, card.id, ...changes));
  }

  /** Sets one card aside over an error of its own. The turn goes on, and fails at its end so that it is retried. */
  async setAside(card: Card, error: unknown): Promise<void> {
    this.noteFault(error);
    this.skipped.add(card.id);
    // That is no fault of the card's. Its packages are fetched while the lease is free.
    if (error instanceof PackagesPending) return;
    this.context.log.warn({ card: card.subject, err: error }, "Card set aside for this turn");
    await this.change(card, { kind: "faulted", error: errorText(error) });
  }

  noteFault(error: unknown): void {
    if (error instanceof LeaseLost) throw error;
    this.#faults.push(error);
  }

  noteSettled(attempt: Attempt, outcome: Outcome): void {
    this.context.meter?.attemptEnded(outcome.kind, performance.now() - this.#attemptBeganAt);
    this.#attemptBeganAt = performance.now();
    this.#attempts++;
    this.#hasLanded ||= outcome.kind === "landed";
    if (this.built === attempt.id) this.built = undefined;
    this.passedOver.clear();
    this.#idleLanes.length = 0;
    if (outcome.kind !== "raced") {
      this.confirmed.clear();
      this.#listing.clear();
    }
    if (outcome.kind === "failed" && attempt.isIndivisible) {
      for (const { cardId } of attempt.links) this.skipped.add(cardId);
      this.noteFault(new Error(outcome.reason));
    }
  }

  hasLeft({ id, target, request }: Card): boolean {
    const isIdle = this.#idleLanes.some((lane) => lane.target === target && lane.test === request?.test);
    return isIdle || this.skipped.has(id) || this.passedOver.has(id) || this.leftTargets.has(target);
  }

  /** An open attempt keeps every lane of its target waiting. */
  leave({ target, test }: Lane, hasAttempts: boolean, until?: number): void {
    if (hasAttempts) this.leftTargets.add(target);
    else this.#idleLanes.push({ target, test });
    if (until !== undefined) this.#deadlines.push(until);
  }

  /** Ends a turn that has done all that it could. */
  finish(): { againInMs?: number } {
    if (this.#faults.length > 0) throw this.#faults[0];
    return this.#deadlines.length > 0 ? { againInMs: Math.min(...this.#deadlines) - Date.now() } : {};
  }

  /** Ends one that has work left. If it met only faults, so would the next, which then waits as a failed job does. */
  giveWay(): { againInMs?: number } {
    if (this.isOver && !this.#hasLanded && this.#faults.length > 0) throw this.#faults[0];
    return { againInMs: 0 };
  }
}
