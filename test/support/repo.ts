import { Octokit } from "@octokit/rest";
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
  #opened = 0;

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
    await repo.tree.git("remote", "add", "origin", sandbox.cloneUrl(name, sandbox.admin));
    await repo.tree.commit(files, "Start");
    await repo.pushRef("main");
    return repo;
  }

  as(account = this.sandbox.admin) {
    return new Octokit({ baseUrl: this.sandbox.apiUrl, auth: account.token, log: SILENT });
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
    await this.tree.commit(edits, title);
    return this.propose(branch, { ...options, title });
  }

  /** Opens a pull request for a local branch as it stands. */
  async propose(branch: string, { target = "main", title = `Do ${branch}`, body, draft, by, fork }: PullOptions = {}) {
    const source = fork ? (await this.as(by).repos.createFork(this.address)).data.full_name : this.name;
    await this.pushRef(`refs/heads/${branch}:refs/heads/${branch}`, by, source);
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
