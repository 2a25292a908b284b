import { type Actor, isListedBot } from "../../model/actor.js";
import type { Card } from "../../model/card.js";
import type { Facts, HostTime, Push, Timeline } from "../../model/facts.js";
import type { Settings } from "../../model/settings.js";
import { type CardChange, transition } from "../../model/transition.js";
import type { RepositoryContext } from "../context.js";
import { readSettings } from "./settings.js";
import { fetchTip } from "./targets.js";

/** What one refresh knows of a card. It collects changes without storing them, and asks the host nothing twice. */
export class Inspection {
  readonly changes: CardChange[] = [];
  /** When time alone will make another refresh worthwhile. */
  againInMs: number | undefined;
  #timeline: Promise<Timeline> | undefined;
  #pushes: Promise<(Push & { at: HostTime })[]> | undefined;
  readonly #writers = new Map<number, Promise<boolean>>();

  constructor(
    readonly context: RepositoryContext,
    readonly settings: Settings,
    readonly facts: Facts,
    public card: Card,
  ) {}

  apply(change: CardChange): void {
    this.card = transition(this.card, change);
    this.changes.push(change);
  }

  refreshAgainAt(time: HostTime): void {
    this.againInMs = Math.min(time - this.facts.readAt, this.againInMs ?? Number.POSITIVE_INFINITY);
  }

  /** Has the ready label removed: left on, it would promise a landing that is not coming. */
  spendLabel(): void {
    if (this.facts.labelled && this.card.labelSpentAt === null)
      this.apply({ kind: "label-spent", at: this.facts.readAt });
  }

  async mayRequest(actor: Actor | null): Promise<boolean> {
    if (actor === null) return false;
    // A refusal costs the request, so it never rests on settings that may have just changed.
    if (actor.bot)
      return isListedBot(actor, this.settings) || isListedBot(actor, await readSettings(this.context, fetchTip));
    const answer = this.#writers.get(actor.id) ?? this.context.host.canWrite(actor);
    this.#writers.set(actor.id, answer);
    return answer;
  }

  timeline(): Promise<Timeline> {
    this.#timeline ??= this.context.host.readTimeline(this.facts.subject);
    return this.#timeline;
  }

  /** The host's own list of pushes. A fork's is out of our sight. */
  listedPushes(): Promise<(Push & { at: HostTime })[]> {
    this.#pushes ??= this.facts.fork ? Promise.resolve([]) : this.context.host.readPushes(this.facts.branch);
    return this.#pushes;
  }
}
