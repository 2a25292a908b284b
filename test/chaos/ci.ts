// The CI of a repository under `test_merge`. It builds every branch but `main`, and takes a while.
import { setTimeout as delay } from "node:timers/promises";
import { git } from "../sandbox/git/run-git.js";
import { seeded } from "../sandbox/http/seeded.js";
import type { Delivery } from "../sandbox/sandbox.js";
import type { CiRun } from "./checker/history.js";
import { breaksCi, type Project } from "./project.js";

const POLL_MS = 100;

export interface CiOptions {
  seed: number;
  /** A run takes from half as long to half as long again. */
  seconds: number;
  /** The shares of test merges that fail for no reason, and whose result is never announced. */
  flaky: number;
  unannounced: number;
}

export class Ci {
  readonly errors: string[] = [];
  readonly #random: () => number;
  readonly #deleted = new Set<string>();
  /** The files of the cards that have been in a flaky run. A second one may rightly block a good card. */
  readonly #unlucky = new Set<string>();
  readonly #watching: Promise<unknown>;
  #isStopped = false;

  constructor(
    readonly project: Project,
    readonly options: CiOptions,
  ) {
    this.#random = seeded(options.seed);
    this.#watching = this.#watch();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#watching;
  }

  async #watch(): Promise<void> {
    const { deliveries } = this.project.sandbox.webhooks;
    const runs: Promise<unknown>[] = [];
    for (let seen = deliveries.length; !this.#isStopped; await delay(POLL_MS)) {
      for (; seen < deliveries.length; seen++) {
        const { event, payload } = deliveries[seen];
        if (event !== "push" || payload.repository.full_name !== this.project.name) continue;
        if (payload.deleted) this.#deleted.add(payload.ref);
        else if (payload.ref !== "refs/heads/main")
          runs.push(this.#run(payload.ref, payload.after).catch((error) => this.errors.push(`CI: ${error}`)));
      }
    }
    await Promise.all(runs);
  }

  async #run(ref: string, commit: string): Promise<void> {
    const { project, options } = this;
    const isTestMerge = ref.startsWith("refs/heads/integration-guard/");
    const endsAt = performance.now() + options.seconds * 1000 * (0.5 + this.#random());
    const isFlaky = isTestMerge && this.#random() < options.flaky;
    const isAnnounced = !isTestMerge || this.#random() >= options.unannounced;
    const { id } = await project.api("POST", "/check-runs", { name: "test", head_sha: commit, status: "in_progress" });
    const tree = (await git(project.gitDir, ["rev-parse", `${commit}^{tree}`])).trim();
    // As the manual's recipe has it, deleting the branch cancels the run.
    while (performance.now() < endsAt && !this.#deleted.has(ref) && !this.#isStopped) await delay(POLL_MS);
    if (this.#isStopped) return;

    const result = this.#deleted.has(ref) ? "cancelled" : await this.#resultOf(tree, isFlaky);
    project.notes.ciRuns?.push({ tree, result, isTestMerge, isAnnounced, at: Date.now() });
    const isItsResult = ({ payload }: Delivery) => (payload.check_run ?? payload.check_suite)?.head_sha === commit;
    const stopLosing = isAnnounced ? undefined : project.sandbox.webhooks.lose(isItsResult);
    const conclusion = { passed: "success", failed: "failure", flaked: "failure", cancelled: "cancelled" }[result];
    await project.api("PATCH", `/check-runs/${id}`, { conclusion }).finally(stopLosing);
  }

  async #resultOf(tree: string, isFlaky: boolean): Promise<CiRun["result"]> {
    const files = await this.#filesOf(tree);
    if (breaksCi(files)) return "failed";
    if (!isFlaky) return "passed";
    // Someone may have deleted `main`.
    const landed = await this.#filesOf("main").catch(() => files);
    const own = files.filter((file) => !landed.includes(file));
    if (own.length === 0 || own.some((file) => this.#unlucky.has(file))) return "passed";
    for (const file of own) this.#unlucky.add(file);
    return "flaked";
  }

  async #filesOf(tree: string): Promise<string[]> {
    return (await git(this.project.gitDir, ["ls-tree", "--name-only", tree])).trim().split("\n");
  }
}
