import { LRUCache } from "lru-cache";
import { PackagesPending } from "../../analysis/with-packages.js";
import type { Attempt, Outcome } from "../../model/attempt.js";
import type { Card } from "../../model/card.js";
import type { PullSnapshot } from "../../model/facts.js";
import { errorText } from "../../model/redact.js";
import type { Change } from "../../model/transition.js";
import { changeCard } from "../../store/cards.js";
import { type Lease, LeaseLost } from "../../store/lease.js";
import type { RepositoryContext } from "../context.js";

const LONGEST_CHAIN = 64;
/** Then other repositories get their turn. */
const MOST_ATTEMPTS = 40;
/** After a lost race, what the host said this recently is not asked again: every request widens the next race. */
const FRESH_MS = 5000;

/** One holding of the lease, with what it learns from one attempt to the next. */
export class Turn {
  chainLimit = LONGEST_CHAIN;
  /** The cards that this turn leaves alone, so that they cannot stall the rest. */
  readonly skipped = new Set<string>();
  /** The targets whose attempt waits for CI. */
  readonly busyTargets = new Set<string>();
  /** The cards whose facts were just read. */
  readonly confirmed = new LRUCache<string, true>({ max: LONGEST_CHAIN, ttl: FRESH_MS });
  readonly #listing = new LRUCache<"open", PullSnapshot[]>({ max: 1, ttl: FRESH_MS });
  readonly #faults: unknown[] = [];
  #attempts = 0;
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

  /** A shorter chain is built sooner, which wins races; and halving a refused chain leaves its culprit alone. */
  learnFrom(attempt: Attempt, outcome: Outcome | "waiting"): void {
    if (outcome === "waiting") {
      this.busyTargets.add(attempt.target);
      return;
    }
    this.#attempts++;
    this.#hasLanded ||= outcome.kind === "landed";
    if (outcome.kind !== "raced") {
      this.confirmed.clear();
      this.#listing.clear();
    }
    if (outcome.kind === "failed" && attempt.isIndivisible) {
      for (const { cardId } of attempt.links) this.skipped.add(cardId);
      this.#faults.push(new Error(outcome.reason));
    }
    // What CI finds is halved from the stored attempts, since that search outlasts a turn.
    const callsForShorter =
      outcome.kind === "refused" || outcome.kind === "failed" || (outcome.kind === "raced" && !attempt.way.test_merge);
    if (outcome.kind === "landed") this.chainLimit = Math.min(LONGEST_CHAIN, this.chainLimit * 2);
    else if (callsForShorter) {
      this.chainLimit = Math.ceil(Math.min(this.chainLimit, attempt.links.length) / 2);
    }
  }

  async change(card: Card, ...changes: Change[]): Promise<void> {
    const { repositoryId, subject, landing } = await this.lease.write((tx) => changeCard(tx, card.id, ...changes));
    if (landing) this.context.jobs.wake({ kind: "finish", repositoryId });
    this.context.jobs.wake({ kind: "report", repositoryId, subject });
  }

  /** Sets one card aside over an error of its own. The turn goes on, and fails at its end so that it is retried. */
  async setAside(card: Card, error: unknown): Promise<void> {
    if (error instanceof LeaseLost) throw error;
    this.skipped.add(card.id);
    this.#faults.push(error);
    // That is no fault of the card's. Its packages are fetched while the lease is free.
    if (error instanceof PackagesPending) return;
    this.context.log.warn({ card: card.subject, err: error }, "Card set aside for this turn");
    await this.change(card, { kind: "faulted", error: errorText(error) });
  }

  noteFault(error: unknown): void {
    this.#faults.push(error);
  }

  /** The next turn would meet the same faults, so it has to wait as a failed job does. */
  throwIfInVain(): void {
    if (this.isOver && !this.#hasLanded) this.throwFirstFault();
  }

  throwFirstFault(): void {
    if (this.#faults.length > 0) throw this.#faults[0];
  }
}
