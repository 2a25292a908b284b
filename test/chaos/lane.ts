// One repository's share of the schedule: keep cards coming, catch a landing at each fault's stage, and strike.
import type PQueue from "p-queue";
import type { Sandbox } from "../sandbox/sandbox.js";
import { violationsIn } from "./checker/checks.js";
import type { Database } from "./checker/database.js";
import { GUARD, type History, type Offer } from "./checker/history.js";
import { readHistory, readSettlements } from "./checker/records.js";
import { FAULTS, FLEET_FAULTS } from "./faults.js";
import type { Fleet } from "./fleet.js";
import { attemptsPastReturn, cardStates, isPaused, type Progress, progressOf } from "./progress.js";
import type { Project } from "./project.js";
import type { Fault, Stage } from "./schedule.js";
import { type HeldRequest, Trap } from "./trap.js";
import { until } from "./until.js";

const CAUGHT_WITHIN_MS = 400_000;
/** A card that is stuck must not keep the next fault from its landing. */
const STUCK_AFTER_MS = 120_000;
const ANSWERED_WITHIN_MS = 3000;
const REPLACED_WITHIN_MS = 40_000;
/** Each open card is judged again whenever `main` moves, so one that will never land is closed after so many more. */
const LINGERS_FOR_CARDS = 2;
/** A train is kept so full that several runs are in flight. */
const TRAIN_LENGTH = 4;

export interface Scene {
  sandbox: Sandbox;
  fleet: Fleet;
  fleetTurns: PQueue;
  db: Database;
  signal?: AbortSignal;
}

export interface Strike extends Fault {
  effect: string;
  /** The attempt that was open, if one was. */
  attempt: string | undefined;
  /** How many were. */
  open: number;
  /** Whether no other fault had struck the same request. */
  isFirst: boolean;
}

export class Lane {
  readonly fleet: Fleet;
  readonly #scene: Scene;
  readonly #closed = new Set<Offer>();
  readonly #settlements = new Set<string>();
  #stuckAt = 0;
  #nextResume = 0;

  constructor(
    scene: Scene,
    readonly project: Project,
  ) {
    this.#scene = scene;
    this.fleet = scene.fleet;
  }

  /** Faults that follow each other at one stage strike the same request, for as long as it stays unanswered. */
  async strike(faults: Fault[], deadline: number, onStrike: (strike: Strike) => void): Promise<void> {
    let held: HeldRequest | undefined;
    try {
      for (let next = 0; next < faults.length && performance.now() < deadline; ) {
        const fault = faults[next];
        const isFirst = held === undefined;
        const caught = held ?? (await this.#catch(fault));
        held = caught;
        const inflict = () => this.#inflict(fault, caught);
        const effect = await (fault.kind in FLEET_FAULTS ? this.#scene.fleetTurns.add(inflict) : inflict());
        if (effect !== undefined) {
          const { attempt, open } = caught.progress;
          onStrike({ ...fault, effect, attempt: attempt?.id, open: open.length, isFirst });
          next++;
        }
        if (effect !== undefined && !caught.isAnswered && faults[next]?.stage === fault.stage) continue;
        // Not awaited: the next trap has to be set before the landing gets there.
        void caught.answer();
        held = undefined;
      }
    } finally {
      await held?.answer();
    }
  }

  get isStopped(): boolean {
    return this.#scene.signal?.aborted ?? false;
  }

  progress(): Promise<Progress> {
    this.#scene.signal?.throwIfAborted();
    return progressOf(this.#scene.db, this.project.name);
  }

  /** Waits until the attempt that was caught, if any, is no longer open. */
  async movesOn({ progress: { attempt } }: HeldRequest, withinMs: number): Promise<void> {
    await until(async () => attempt === undefined || !(await this.progress()).open.includes(attempt.id), withinMs);
  }

  /** Holds a request of the next landing that reaches `stage`, if one does soon. */
  async catchAfter(stage: Stage, cause: () => Promise<void>): Promise<HeldRequest | undefined> {
    const trap = new Trap(this.#scene.sandbox, this.#scene.db, this.project, stage);
    await cause();
    await until(async () => {
      await this.#keepGoing();
      return trap.caught !== undefined || this.isStopped;
    }, REPLACED_WITHIN_MS).finally(() => trap.disarm());
    return trap.caught;
  }

  async noteSettlements(): Promise<void> {
    for (const settlement of await readSettlements(this.#scene.db, this.project.name)) {
      const key = JSON.stringify(settlement);
      if (!this.#settlements.has(key)) this.project.notes.settlements.push(settlement);
      this.#settlements.add(key);
    }
  }

  /** Counts what has yet to land or to be blocked. The checker costs more, so it is asked last. */
  async owed(): Promise<number> {
    await this.#keepGoing();
    await this.noteSettlements();
    const { length } = await this.#onTheirWay();
    if (length > 0) return length;
    return violationsIn(await this.history()).filter(({ check }) => check === "lands" || check === "culprit").length;
  }

  async hasStopped({ pull }: Offer): Promise<boolean> {
    return isFinal((await cardStates(this.#scene.db, this.project.name)).get(pull));
  }

  history(): Promise<History> {
    const { name, gitDir, notes } = this.project;
    return readHistory(this.#scene.db, name, gitDir, notes, this.fleet.members.map(({ log }) => log).join("\n"));
  }

  async withdrawFor({ withdrawal: how }: Fault): Promise<void> {
    const [offer] = how ? await this.#onTheirWay() : [];
    const since = this.#scene.sandbox.webhooks.deliveries.length;
    if (how && offer && (await this.project.withdraw(offer, how))) await this.#noteWithdrawal(offer, how, since);
  }

  async deleteMain(): Promise<string> {
    const open = await this.project.openPulls();
    const since = this.#scene.sandbox.webhooks.deliveries.length;
    const tip = await this.project.deleteMain();
    const closed = this.project.notes.offers.filter(({ pull }) => open.includes(pull));
    // One that the Guard has dropped was owed its landing before this, and still is.
    const states = await cardStates(this.#scene.db, this.project.name);
    for (const offer of closed.filter(({ withdrawal }) => !withdrawal)) {
      if (states.get(offer.pull) !== "blocked") await this.#noteWithdrawal(offer, "main deleted", since);
    }
    return tip;
  }

  /** Answers with what the fault did, or with nothing if it has to wait for another landing. */
  async #inflict(fault: Fault, held: HeldRequest): Promise<string | undefined> {
    await this.noteSettlements();
    if (!(await this.#isStillCaught(fault, held))) return undefined;
    // A kill does this itself, afterwards: the Guard must also notice what was withdrawn while it was down.
    if (fault.kind !== "kill") await this.withdrawFor(fault);
    return FAULTS[fault.kind](this, held, fault);
  }

  /** An earlier fault may have ended the landing while its request was held. */
  async #isStillCaught({ stage }: Fault, { signal, progress: then }: HeldRequest): Promise<boolean> {
    const now = await this.progress();
    if (signal.aborted) return false;
    if (stage === "reporting") return true;
    const isSameStage = now.attempt?.id === then.attempt?.id && now.attempt?.stage === then.attempt?.stage;
    return isSameStage && now.fence === then.fence && this.#isAlive(now.holder);
  }

  #isAlive(holder: number | undefined): boolean {
    return holder !== undefined && this.fleet.workers.some(({ pid }) => pid === holder);
  }

  async #catch(fault: Fault): Promise<HeldRequest> {
    const { sandbox, db, signal } = this.#scene;
    const trap = new Trap(sandbox, db, this.project, fault.stage);
    this.#stuckAt = performance.now() + STUCK_AFTER_MS;
    try {
      await until(async () => {
        signal?.throwIfAborted();
        if (!trap.caught && fault.stage === "reporting") await this.#renewWrites();
        if (!trap.caught) await this.#feed(fault);
        return trap.caught !== undefined;
      }, CAUGHT_WITHIN_MS);
    } finally {
      trap.disarm();
    }
    if (!trap.caught) throw new Error(`No landing reached \`${fault.stage}\` in ${CAUGHT_WITHIN_MS / 1000} s.`);
    return trap.caught;
  }

  /** A worker counts its writes in memory, so a new one reports again. */
  async #renewWrites(): Promise<void> {
    for (const worker of this.fleet.workers.filter(({ isOutOfWrites }) => isOutOfWrites))
      await this.#scene.fleetTurns.add(() => worker.isOutOfWrites && worker.kill().then(() => worker.start()));
  }

  async #feed({ cards, badCard }: Fault): Promise<void> {
    const { project } = this;
    await this.#keepGoing();
    const enough = project.way === "test-merge" ? TRAIN_LENGTH : 1;
    if ((await this.#onTheirWay()).length >= enough && performance.now() < this.#stuckAt) return;
    for (const offer of project.notes.offers.slice(0, -LINGERS_FOR_CARDS)) {
      if (isWanted(offer) || this.#closed.has(offer)) continue;
      if (offer.isBroken && !offer.withdrawal && !(await this.hasStopped(offer))) continue;
      this.#closed.add(offer);
      await project.close(offer);
    }
    if (badCard) await project.offer(badCard);
    await Promise.all(Array.from({ length: cards }, () => project.offer()));
    this.#stuckAt = performance.now() + STUCK_AFTER_MS;
  }

  /** An admin ends any pause. */
  async #keepGoing(): Promise<void> {
    if (performance.now() < this.#nextResume || !(await isPaused(this.#scene.db, this.project.name))) return;
    this.#nextResume = performance.now() + ANSWERED_WITHIN_MS;
    await this.project.resume();
  }

  async #onTheirWay(): Promise<Offer[]> {
    const states = await cardStates(this.#scene.db, this.project.name);
    return this.project.notes.offers.filter((offer) => isWanted(offer) && !isFinal(states.get(offer.pull)));
  }

  /**
   * The Guard is bound to know of a withdrawal once it has answered the webhook. With no living holder of the lease it
   * is bound to know anyway, since the next one has to read each card again.
   */
  async #noteWithdrawal(offer: Offer, how: string, since: number): Promise<void> {
    const { sandbox, db } = this.#scene;
    const { name } = this.project;
    const events = sandbox.webhooks.deliveries.slice(since).filter(({ payload }) => {
      const isAboutIt = (payload.pull_request ?? payload.issue)?.number === offer.pull;
      return isAboutIt && payload.repository.full_name === name && payload.sender.login !== GUARD;
    });
    const { holder } = await this.progress();
    const isUnheld = !this.#isAlive(holder);
    const isTold = () => events.length > 0 && events.every(({ status = 0 }) => status >= 200 && status < 300);
    const isBound = (isUnheld || (await until(isTold, ANSWERED_WITHIN_MS))) && (await db.outwaitLease(name));
    offer.withdrawal = { how, tooLateFor: isBound ? await attemptsPastReturn(db, name) : null };
  }
}

function isFinal(state = ""): boolean {
  return ["done", "closed", "blocked"].includes(state);
}

function isWanted({ badHeads, isBroken, withdrawal }: Offer): boolean {
  return badHeads.length === 0 && !isBroken && !withdrawal;
}
