import type { Delivery } from "../sandbox/sandbox.js";
import type { Repo } from "./repo.js";

const SKIP = /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|^skip-checks: ?true$/im;

export type Conclusion = "success" | "failure" | "cancelled" | "timed_out" | "skipped" | "neutral";

export interface Build {
  sha: string;
  branch: string;
  /** The file's text at this commit, or undefined when it has none. */
  file(path: string): Promise<string | undefined>;
}

/** Decides one check. True and false stand for success and failure; "hang" leaves the run in progress for good. */
export type Job = (build: Build) => Conclusion | boolean | "hang" | Promise<Conclusion | boolean | "hang">;

export interface Run extends Build {
  id: number;
  name: string;
  /** The run's `details_url`. */
  url: string;
  startedAt: number;
  conclusion?: Conclusion | "hang";
}

/** CI for the commits that are pushed from now on. It acts only when told to, so a test can step between its acts. */
export class ScriptedCi {
  readonly runs: Run[] = [];
  #seen: number;

  constructor(
    readonly repo: Repo,
    readonly jobs: Record<string, Job> = { test: () => true },
    readonly buildsBranch: (branch: string) => boolean = () => true,
  ) {
    this.#seen = repo.sandbox.webhooks.deliveries.length;
  }

  /** Reports a run in progress for each job on each commit pushed since the last call. */
  async start() {
    const { deliveries } = this.repo.sandbox.webhooks;
    while (this.#seen < deliveries.length) {
      const build = await this.#buildFor(deliveries[this.#seen++]);
      if (!build) continue;
      for (const name of Object.keys(this.jobs)) {
        const url = `${this.repo.sandbox.apiUrl}/${this.repo.name}/actions/runs/${this.runs.length + 1}`;
        const fields = { name, head_sha: build.sha, status: "in_progress" as const, details_url: url };
        const { data } = await this.repo.as().checks.create({ ...this.repo.address, ...fields });
        this.runs.push({ ...build, id: data.id, name, url, startedAt: Date.now() });
      }
    }
  }

  /** Starts what is due, concludes every open run that `hasEnded`, and returns those runs. */
  async finish(hasEnded = (_: Run) => true) {
    await this.start();
    const open = this.runs.filter((run) => !run.conclusion && hasEnded(run));
    for (const run of open) {
      const result = await this.jobs[run.name](run);
      run.conclusion = result === true ? "success" : result === false ? "failure" : result;
      if (run.conclusion === "hang") continue;
      await this.repo.as().checks.update({ ...this.repo.address, check_run_id: run.id, conclusion: run.conclusion });
    }
    return open;
  }

  /** Takes turns with the Guard until neither has anything left to do. */
  async settle(guard?: { settle(): Promise<void> }) {
    do await guard?.settle();
    while ((await this.finish()).length > 0);
  }

  /** Whether every job last succeeded on this commit. */
  passed(sha: string) {
    return Object.keys(this.jobs).every(
      (name) => this.runs.findLast((run) => run.sha === sha && run.name === name)?.conclusion === "success",
    );
  }

  async #buildFor({ event, payload }: Delivery): Promise<Build | undefined> {
    if (payload.repository?.full_name !== this.repo.name) return undefined;
    const head = payload.pull_request?.head;
    const pushed = event === "push" && payload.head_commit;
    const fromFork =
      event === "pull_request" &&
      /^(opened|synchronize)$/.test(payload.action) &&
      head.repo?.id !== payload.repository.id;
    if (!pushed && !fromFork) return undefined;
    const [sha, branch] = pushed ? [payload.after, payload.ref.slice("refs/heads/".length)] : [head.sha, head.ref];
    if (!this.buildsBranch(branch)) return undefined;
    const messages = pushed
      ? [payload.head_commit, ...payload.commits].map(({ message }) => message)
      : [await this.repo.remote("log", "-1", "--format=%B", sha)];
    // As on Actions, any commit of a push can skip it. A merge group is built regardless.
    if (!branch.startsWith("gh-readonly-queue/") && messages.some((message) => SKIP.test(message))) return undefined;
    return { sha, branch, file: (path) => this.repo.remote("show", `${sha}:${path}`).catch(() => undefined) };
  }
}
