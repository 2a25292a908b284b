// One repository in the sandbox, and what its agents and its careless admin do.
import { feedGit, git } from "../sandbox/git/run-git.js";
import type { Account, Sandbox } from "../sandbox/sandbox.js";
import type { Notes, Offer } from "./checker/history.js";
import { keepReflog } from "./checker/remote.js";
import type { Fault, Way, WayToWithdraw } from "./schedule.js";

const CONTESTED = "contested.txt";
const BROKEN = "broken";
const MARKERS = `${"<".repeat(7)} ours\none\n${"=".repeat(7)}\nother\n${">".repeat(7)} theirs\n`;
/** GitHub deletes no default branch, so this one stands in while `main` is gone. */
const SPARE = "spare";

/** A broken card passes by itself, and fails beside a file that `main` has gained since its start. */
export function breaksCi(files: string[]): boolean {
  return files.includes(CONTESTED) && files.some((file) => file.startsWith(BROKEN));
}

export class Project {
  readonly notes: Notes;
  #start = "";
  #serial = 0;
  #mayBeRewound = false;

  private constructor(
    readonly sandbox: Sandbox,
    readonly name: string,
    readonly gitDir: string,
    readonly way: Way,
  ) {
    this.notes = { offers: [], settlements: [], falselyAccepted: [], ciRuns: way === "test-merge" ? [] : null };
  }

  /** No rewind may reach the first commit, where cards start, or the one that conflicts with some of them. */
  static async create(sandbox: Sandbox, name: string, way: Way, faults: Fault[]): Promise<Project> {
    const project = new Project(sandbox, name, (await sandbox.createRepository(name)).gitDir, way);
    project.#start = await project.#commit(undefined, { ".github/integration-guard.yml": settingsFor(way) });
    const rewinds = faults.filter(({ kind }) => kind === "rewind-main");
    const padding = rewinds.map((_, index) => ({ "padding.txt": `${index}\n` }));
    project.#mayBeRewound = faults.length > 0;
    const tip = await project.#commit(project.#start, { [CONTESTED]: "main\n" }, ...padding);
    const refspecs = [`${tip}:refs/heads/main`, `${project.#start}:refs/heads/${SPARE}`];
    await git(project.gitDir, ["push", "--quiet", sandbox.cloneUrl(name, sandbox.admin), ...refspecs]);
    return project;
  }

  async addWriter(): Promise<Account> {
    const account = this.sandbox.createAccount(`agent-${++this.#serial}-${this.name.replace("/", "-")}`);
    await this.api("PUT", `/collaborators/${account.login}`, { permission: "push" });
    return account;
  }

  /** Opens a pull request that adds one file, and asks for it to land. A good one starts at the tip, if that will last. */
  async offer(flaw?: Fault["badCard"], author?: Account): Promise<Offer> {
    const branch = `${flaw === "broken" ? BROKEN : "task"}-${++this.#serial}`;
    const path = flaw === "conflict" ? CONTESTED : `${branch}.txt`;
    const start = flaw || this.#mayBeRewound ? this.#start : await this.tip();
    const head = await this.#commit(start, { [path]: flaw === "marker" ? MARKERS : `${branch}\n` });
    await this.#createBranch(branch, head, author);
    const fields = { title: `Do ${branch}`, head: branch, base: "main" };
    const { number: pull } = await this.api("POST", "/pulls", fields, author);
    const isBroken = flaw === "broken";
    const offer = { pull, path, isBroken, badHeads: flaw && !isBroken ? [head] : [] };
    this.notes.offers.push(offer);
    await this.api("POST", `/issues/${pull}/labels`, { labels: ["guard:ready"] }, author);
    return offer;
  }

  /** Answers false if it has been closed or has lost its label already, and nothing was done. */
  async withdraw(offer: Offer, how: WayToWithdraw): Promise<boolean> {
    const { state, head } = await this.api("GET", `/pulls/${offer.pull}`);
    if (state !== "open") return false;
    const issue = `/issues/${offer.pull}`;
    const acts = {
      unlabelled: () => this.api("DELETE", `${issue}/labels/guard:ready`),
      held: () => this.api("POST", `${issue}/labels`, { labels: ["guard:hold"] }),
      cancelled: () => this.api("POST", `${issue}/comments`, { body: "/guard cancel" }),
      closed: () => this.close(offer),
      "new head": async () => {
        const sha = await this.#commit(head.sha, { [offer.path]: MARKERS });
        offer.badHeads.push(sha);
        await this.api("PATCH", `/git/refs/heads/${head.ref}`, { sha });
      },
    };
    return acts[how]().then(() => true, falseIfRefused);
  }

  async close({ pull }: Offer): Promise<void> {
    await this.api("PATCH", `/pulls/${pull}`, { state: "closed" });
  }

  async pushToMain(): Promise<void> {
    for (let isPushed = false; !isPushed; ) {
      const sha = await this.#commit(await this.tip(), { "pushed.txt": `${++this.#serial}\n` });
      isPushed = await this.api("PATCH", "/git/refs/heads/main", { sha }).then(() => true, falseIfRefused);
    }
  }

  /** Takes the last commit off `main`. */
  async rewindMain(): Promise<void> {
    const { parents } = await this.api("GET", `/git/commits/${await this.tip()}`);
    await this.resetMain(parents[0].sha);
  }

  async resetMain(sha: string): Promise<void> {
    await this.api("PATCH", "/git/refs/heads/main", { sha, force: true });
  }

  async resume(): Promise<void> {
    await this.api("POST", `/issues/${this.notes.offers.at(-1)?.pull}/comments`, { body: "/guard resume" });
  }

  /** As on GitHub, this closes every pull request to it. Answers with the tip that it had. */
  async deleteMain(): Promise<string> {
    await this.api("PATCH", "", { default_branch: SPARE });
    await keepReflog(this.gitDir);
    await this.api("DELETE", "/git/refs/heads/main");
    const [{ before }] = await this.api("GET", "/activity?ref=main&activity_type=branch_deletion");
    return before;
  }

  /** If `main` is back already, the checker will tell who did that. */
  async restoreMain(tip: string): Promise<void> {
    await this.#createBranch("main", tip).catch(falseIfRefused);
    await this.api("PATCH", "", { default_branch: "main" });
  }

  async openPulls(): Promise<number[]> {
    return (await this.api("GET", "/pulls?per_page=100")).map(({ number }) => number);
  }

  async #createBranch(branch: string, sha: string, author?: Account): Promise<void> {
    await this.api("POST", "/git/refs", { ref: `refs/heads/${branch}`, sha }, author);
  }

  async tip(): Promise<string> {
    return (await this.api("GET", "/git/ref/heads/main")).object.sha;
  }

  /** Writes a line of commits straight into the remote, which costs a tenth of a checkout and a push. No ref moves. */
  async #commit(parent: string | undefined, ...changes: Record<string, string>[]): Promise<string> {
    const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}`;
    const commits = changes.flatMap((files, index) => [
      "commit refs/draft\nmark :1\ncommitter Agent <agent@example.com> now",
      data(`Change ${Object.keys(files)}`),
      ...(parent && index === 0 ? [`from ${parent}`] : []),
      ...Object.entries(files).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`),
    ]);
    const script = [...commits, "get-mark :1", "reset refs/draft", ""].join("\n");
    return (await feedGit(this.gitDir, ["fast-import", "--quiet", "--date-format=now"], script)).trim();
  }

  // biome-ignore lint/suspicious/noExplicitAny: each route has its own shape
  async api(method: string, path: string, body?: object, { token } = this.sandbox.admin): Promise<any> {
    const { apiUrl } = this.sandbox;
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const reply = await fetch(`${apiUrl}/repos/${this.name}${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${this.name}${path}: ${text}`, { cause: reply.status });
    return text && JSON.parse(text);
  }
}

function falseIfRefused(error: Error): false {
  if (error.cause === 404 || error.cause === 422) return false;
  throw error;
}

/** The rules that are off would only cost time on these text files. */
function settingsFor(way: Way): string {
  const off = ["type-conflict", "silent-revert", "partial-reland", "inferred-dependency", "same-symbol", "overlap"];
  return JSON.stringify({
    targets: ["main"],
    strategy: way === "squash" ? "squash" : "merge",
    test_merge: way === "test-merge",
    checks: { required: way === "test-merge" ? ["test"] : [] },
    rules: Object.fromEntries(off.map((rule) => [rule, "off"])),
  });
}
