import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { Octokit } from "@octokit/rest";
import { FLUSH, packet } from "../sandbox/git/packets.js";
import type { Account, Sandbox } from "../sandbox/sandbox.js";
import { Pull } from "./pull.js";
import { type Edits, gitIn, WorkTree } from "./work-tree.js";

const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

export interface PullOptions {
  branch?: string;
  /** Where the branch starts: by default the local `main`, which falls behind as cards land. */
  from?: string;
  target?: string;
  title?: string;
  body?: string;
  draft?: boolean;
  by?: Account;
  /** Push the branch to a fork that `by` owns. */
  fork?: boolean;
}

/** A repository in the sandbox, with one clone in which every agent works. */
export class Repo {
  readonly address: { owner: string; repo: string };
  readonly #clients = new Map<string, Octokit>();
  #opened = 0;
  #pushed: string[] = [];

  private constructor(
    readonly sandbox: Sandbox,
    readonly name: string,
    readonly gitDir: string,
    readonly tree: WorkTree,
  ) {
    const [owner, repo] = name.split("/");
    this.address = { owner, repo };
  }

  static async create(sandbox: Sandbox, folder: string, files: Edits, { name = "acme/app", installed = true } = {}) {
    const { gitDir } = await sandbox.createRepository(name, { installed });
    const repo = new Repo(sandbox, name, gitDir, new WorkTree(folder));
    await repo.tree.git("init", "--quiet", "--initial-branch=main", "--template=");
    const origin = `url = ${sandbox.cloneUrl(name, sandbox.admin)}\nfetch = +refs/heads/*:refs/remotes/origin/*`;
    await appendFile(join(folder, ".git", "config"), `[remote "origin"]\n${origin}\n`);
    const start = await repo.tree.commit(files, "Start");
    await repo.#createBranch("main", start);
    repo.#pushed = [start];
    return repo;
  }

  as({ token: auth } = this.sandbox.admin) {
    const client = this.#clients.get(auth) ?? new Octokit({ baseUrl: this.sandbox.apiUrl, auth, log: SILENT });
    this.#clients.set(auth, client);
    return client;
  }

  async addPerson(login: string, permission: "pull" | "triage" | "push" | "maintain") {
    const account = this.sandbox.createAccount(login);
    await this.as().repos.addCollaborator({ ...this.address, username: login, permission });
    return account;
  }

  async pushRef(refspec: string, by = this.sandbox.admin, to = this.name) {
    await this.tree.git("push", "--quiet", "--", this.sandbox.cloneUrl(to, by), refspec);
  }

  async openPull(edits: Edits, options: PullOptions = {}) {
    const { branch = `task-${this.#opened + 1}`, from = "main", title = `Do ${branch}` } = options;
    this.#opened++;
    await this.tree.startBranch(branch, from);
    const commit = await this.tree.commit(edits, title);
    if (options.branch !== undefined || options.fork) return this.propose(branch, { ...options, title });
    await this.#createBranch(branch, commit, options.by);
    return this.#open(branch, this.name, { ...options, title });
  }

  /** The one request of `git push` that matters for a new branch. The rest of it would cost five processes. */
  async #createBranch(branch: string, commit: string, { token } = this.sandbox.admin) {
    const command = packet(`${"0".repeat(commit.length)} ${commit} refs/heads/${branch}\0 report-status`);
    const response = await fetch(`${this.sandbox.apiUrl}/${this.name}.git/git-receive-pack`, {
      method: "POST",
      headers: { authorization: `Basic ${btoa(`x-access-token:${token}`)}` },
      body: Buffer.concat([command, FLUSH, await this.tree.pack(commit, ...this.#pushed)]),
    });
    const report = await response.text();
    if (!report.includes(`ok refs/heads/${branch}\n`)) throw new Error(`${branch} was not created: ${report}`);
  }

  /** Opens a pull request for a local branch as it stands. */
  async propose(branch: string, options: PullOptions = {}) {
    const { by, fork } = options;
    const source = fork ? (await this.as(by).repos.createFork(this.address)).data.full_name : this.name;
    await this.pushRef(`refs/heads/${branch}:refs/heads/${branch}`, by, source);
    return this.#open(branch, source, options);
  }

  async #open(branch: string, source: string, options: PullOptions) {
    const { target = "main", title = `Do ${branch}`, body, draft, by, fork } = options;
    const head = fork ? `${by?.login}:${branch}` : branch;
    const { data } = await this.as(by).pulls.create({ ...this.address, head, base: target, title, body, draft });
    return new Pull(this, data.number, branch, source, data.head.sha);
  }

  /** Commits on the remote's tip and pushes, as someone who goes around the Guard. */
  async pushToMain(edits: Edits, message = "Push straight to main") {
    await this.catchUp();
    const commit = await this.tree.commit(edits, message);
    await this.pushRef("refs/heads/main:refs/heads/main");
    return commit;
  }

  async rewindMain(to: string) {
    await this.pushRef(`+${to}:refs/heads/main`);
  }

  /** Moves the local `main` to the remote's. */
  async catchUp() {
    await this.tree.git("fetch", "--quiet", "origin");
    await this.tree.startBranch("main", "refs/remotes/origin/main");
  }

  /** Runs git in the remote itself. */
  remote(...args: string[]) {
    return gitIn(this.gitDir, ...args);
  }

  async branches() {
    return (await this.remote("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")).split("\n");
  }

  tip(branch = "main") {
    return this.remote("rev-parse", `refs/heads/${branch}`);
  }

  file(path: string, branch = "main") {
    return this.remote("show", `refs/heads/${branch}:${path}`);
  }

  async files(branch = "main") {
    return (await this.remote("ls-tree", "-r", "-z", "--name-only", `refs/heads/${branch}`))
      .split("\0")
      .filter(Boolean);
  }

  /** Every value that `main` has had, oldest first. */
  async tips() {
    return (await this.remote("reflog", "--format=%H", "refs/heads/main")).split("\n").reverse();
  }

  /** The pull requests that the Guard's commits on `main` name, oldest first. One that landed twice shows twice. */
  async landed(branch = "main") {
    const subjects = await this.remote("log", "--first-parent", "--reverse", "--format=%s", `refs/heads/${branch}`);
    return [...subjects.matchAll(/(?<=^Merge pull request #)\d+|(?<= \(#)\d+(?=\)$)/gm)].map(Number);
  }

  /** The commits that were once the tip of `main`, and that it no longer holds. */
  async lostCommits() {
    const lost = await this.remote("rev-list", ...(await this.tips()), "--not", "refs/heads/main");
    return lost.split("\n").filter(Boolean);
  }
}
