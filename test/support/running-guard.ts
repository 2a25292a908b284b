import { type Service, type ServiceOptions, startService } from "../../src/service.js";
import { latestCard } from "../../src/store/cards.js";
import type { Store } from "../../src/store/store.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { analyst } from "./analyst.js";
import { passTime, TestClock } from "./clock.js";
import type { Pull } from "./pull.js";

/** The real service in this process. The test decides when it sweeps, and when its delays and retries are due. */
export class RunningGuard {
  /** Every line that it has logged, at every level. */
  readonly log: string[] = [];
  readonly #clock = new TestClock();
  #service: Service | undefined;

  constructor(
    readonly sandbox: Sandbox,
    readonly dataFolder: string,
    /** With none, its database is in the data folder. */
    public store?: Store,
  ) {}

  get url() {
    return this.#service.url;
  }

  get parts() {
    return this.#service.guard;
  }

  /** `options` can give it an analyst of its own, by naming none. */
  async start(env: Record<string, string> = {}, options: ServiceOptions = { analyst }) {
    const settings = { HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "trace", GUARD_WRITE_INTERVAL_MS: "0" };
    const own = { GUARD_DATA_DIR: this.dataFolder, GUARD_SWEEP_SECONDS: "86400", GUARD_METRICS_TOKEN: "scraper" };
    const write = (line: string) => void this.log.push(line);
    this.#service = await startService(
      { ...this.sandbox.env, ...settings, ...own, ...env },
      { logTo: { write }, clock: this.#clock, store: this.store, ...options },
    );
    this.sandbox.webhooks.url = `${this.url}/api/github/webhooks`;
    this.sandbox.takeTurns(() => this.#idle());
  }

  async stop() {
    this.sandbox.takeTurns(undefined);
    await this.#service?.close();
    this.#service = undefined;
  }

  /** Waits until no webhook is in flight and no job runs. Then three seconds pass, so that what follows is later. */
  async settle() {
    await this.#idle();
    passTime(3);
  }

  /** Lets time pass, and has the Guard run the delayed jobs and retries that are then due. */
  async wait(seconds: number) {
    await this.#idle();
    passTime(seconds);
    this.#clock.fireDue();
    await this.settle();
  }

  async #idle() {
    const { webhooks } = this.sandbox;
    for (let sent = -1; sent !== webhooks.deliveries.length; ) {
      sent = webhooks.deliveries.length;
      await webhooks.idle();
      await this.#service?.guard?.jobs.idle();
    }
  }

  async sweep() {
    this.parts.jobs.wake({ kind: "sweep" });
    await this.settle();
  }

  /** Labels the pull requests at once, and lets the Guard do what it will. */
  async land(...pulls: Pull[]) {
    await Promise.all(pulls.map((pull) => pull.label("guard:ready")));
    await this.settle();
  }

  /** Has every pull request ready before the Guard takes the lease, so that they meet in one attempt, in this order. */
  async landTogether(...pulls: Pull[]) {
    await this.settle();
    await this.withLeaseTaken(pulls[0], async () => {
      for (const pull of pulls) await this.land(pull);
    });
  }

  /** Keeps the pull request's repository from landing anything until `meanwhile` is over. */
  async withLeaseTaken(pull: Pull, meanwhile: () => Promise<void>) {
    const { store, jobs } = this.parts;
    const { repositoryId } = await this.card(pull);
    const lease = { holder: "another worker", expiresAt: new Date("2999-01-01") };
    await store.db.lease.upsert({ where: { repositoryId }, create: { repositoryId, ...lease }, update: lease });
    await meanwhile();
    await store.db.lease.update({ where: { repositoryId }, data: { holder: null } });
    jobs.wake({ kind: "integrate", repositoryId });
    await this.settle();
  }

  async card(pull: Pull) {
    const { db } = this.parts.store;
    const repository = await db.repository.findFirst({ where: { name: pull.repo.name } });
    return repository && latestCard(db, { repositoryId: repository.id, subject: `pull/${pull.number}` });
  }

  async events(pull: Pull) {
    const cardId = (await this.card(pull)).id;
    return this.parts.store.db.event.findMany({ where: { cardId }, orderBy: { id: "asc" } });
  }

  /** The messages of the errors that it has logged. */
  errors() {
    return this.log
      .map((line) => JSON.parse(line))
      .flatMap((entry) => (entry.level >= 50 ? [entry.err ?? entry.msg] : []));
  }
}
