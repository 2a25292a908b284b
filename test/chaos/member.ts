import { appendFileSync } from "node:fs";
import { freePort } from "../sandbox/free-port.js";
import { type ServiceOptions, type ServiceProcess, startServiceProcess } from "../sandbox/service-process.js";
import { until } from "./until.js";

/** Another program can take a free port before the service does. */
const MOST_STARTS = 3;
const LAST_WORDS = 4000;
const STOP_WITHIN_MS = 20_000;

/** One `serve` process, started again whenever it ends, as a supervisor would. */
export class Member {
  /** Each time that it ended with no signal from us: how, and its last output. */
  readonly crashes: string[] = [];
  /** All that it has logged, over its restarts. */
  log = "";
  #process: ServiceProcess | undefined;
  #starting: Promise<void> | undefined;
  readonly #stop = new AbortController();

  constructor(
    readonly name: string,
    readonly options: ServiceOptions,
    readonly logFile: string,
  ) {}

  /** Undefined while it is down. */
  get pid(): number | undefined {
    return this.#process?.pid;
  }

  get port(): number | undefined {
    return this.#process && Number(new URL(this.#process.url).port);
  }

  /** A process puts off its reports for up to an hour once it has made the writes that GitHub allows in one. */
  get isOutOfWrites(): boolean {
    return this.#process?.output().includes("is kept for landing") ?? false;
  }

  async start(): Promise<void> {
    if (this.#process) return;
    this.#starting ??= this.#launch().finally(() => {
      this.#starting = undefined;
    });
    await this.#starting;
  }

  /** It stays down until `start`. */
  async kill(): Promise<void> {
    const running = this.#process;
    this.#process = undefined;
    await running?.kill("SIGKILL");
  }

  signal(name: "SIGSTOP" | "SIGCONT"): void {
    void this.#process?.kill(name);
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#starting?.catch(() => {});
    this.signal("SIGCONT");
    void this.#process?.kill();
    if (!(await until(() => !this.#process, STOP_WITHIN_MS))) await this.kill();
  }

  async #launch(startsLeft = MOST_STARTS): Promise<void> {
    const { signal } = this.#stop;
    signal.throwIfAborted();
    const env = { ...this.options.env, PORT: String(await freePort()) };
    const onOutput = (text: string) => {
      this.log += text;
      appendFileSync(this.logFile, text);
    };
    const started = await startServiceProcess({ ...this.options, env, onOutput, signal }).catch((error: unknown) => {
      if (startsLeft === 1) throw error;
    });
    if (!started) return this.#launch(startsLeft - 1);
    this.#process = started;
    void started.exited.then(async () => {
      if (this.#process !== started) return;
      this.#process = undefined;
      if (signal.aborted) return;
      this.crashes.push(`${this.name} ended by itself (${started.ending()}):\n${started.output().slice(-LAST_WORDS)}`);
      // One that cannot come back shows in the cards that do not land, and in its log.
      await this.start().catch(() => {});
    });
  }
}
