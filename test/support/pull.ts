import type { Account } from "../sandbox/sandbox.js";
import type { Repo } from "./repo.js";
import type { Edits } from "./work-tree.js";

/** One pull request, driven as people and agents drive it: with git and GitHub's REST API. */
export class Pull {
  constructor(
    readonly repo: Repo,
    readonly number: number,
    readonly branch: string,
    /** The repository that holds the branch: a fork, or `repo` itself. */
    readonly source: string,
    public head: string,
  ) {}

  get #issue() {
    return { ...this.repo.address, issue_number: this.number };
  }

  get #pull() {
    return { ...this.repo.address, pull_number: this.number };
  }

  async push(edits: Edits, by?: Account) {
    await this.repo.tree.switchTo(this.branch);
    await this.repo.tree.commit(edits, `Carry on with ${this.branch}`);
    await this.publish(by);
  }

  /** Pushes the local branch as it stands, rewritten or not. */
  async publish(by?: Account) {
    await this.repo.pushRef(`+refs/heads/${this.branch}:refs/heads/${this.branch}`, by, this.source);
    this.head = await this.repo.tree.git("rev-parse", `refs/heads/${this.branch}`);
  }

  async label(name: string, by?: Account) {
    await this.repo.as(by).issues.addLabels({ ...this.#issue, labels: [name] });
  }

  async unlabel(name: string, by?: Account) {
    await this.repo.as(by).issues.removeLabel({ ...this.#issue, name });
  }

  async say(body: string, by?: Account) {
    return (await this.repo.as(by).issues.createComment({ ...this.#issue, body })).data.id;
  }

  async update(change: { state?: "open" | "closed"; base?: string; title?: string; body?: string }, by?: Account) {
    await this.repo.as(by).pulls.update({ ...this.#pull, ...change });
  }

  async setDraft(isDraft: boolean) {
    const mutation = isDraft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview";
    const query = `mutation($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { clientMutationId } }`;
    await this.repo.as().graphql(query, { id: (await this.read()).node_id });
  }

  async pressMergeButton(merge_method: "merge" | "squash") {
    return (await this.repo.as().pulls.merge({ ...this.#pull, merge_method })).data.sha;
  }

  async press(button: "land" | "retry", by = this.repo.sandbox.admin) {
    this.repo.sandbox.pressButton(this.repo.name, (await this.check()).id, button, by);
  }

  async reportCheck(name: string, conclusion?: "success" | "failure" | "skipped" | "cancelled", by?: Account) {
    const state = conclusion ? { conclusion } : { status: "in_progress" as const };
    await this.repo.as(by).checks.create({ ...this.repo.address, name, head_sha: this.head, ...state });
  }

  async reportStatus(context: string, state: "pending" | "success" | "failure" | "error", by?: Account) {
    await this.repo.as(by).repos.createCommitStatus({ ...this.repo.address, sha: this.head, context, state });
  }

  async read() {
    return (await this.repo.as().pulls.get(this.#pull)).data;
  }

  async isMerged() {
    return (await this.read()).merged;
  }

  async labels() {
    return (await this.read()).labels.map((label) => label.name).sort();
  }

  /** The Guard's comments, of which there should be one at most. */
  async comments() {
    const all = await this.repo.as().paginate(this.repo.as().issues.listComments, this.#issue);
    return all.filter((comment) => comment.user?.login === "integration-guard[bot]");
  }

  async comment() {
    const comments = await this.comments();
    if (comments.length > 1) throw new Error(`The Guard left ${comments.length} comments on #${this.number}.`);
    return comments[0]?.body?.replace(/^<!--.*-->\n/, "");
  }

  /** The Guard's latest check run on the head. */
  async check() {
    const query = { ...this.repo.address, ref: this.head, check_name: "Integration Guard" };
    const [run] = (await this.repo.as().checks.listForRef(query)).data.check_runs;
    if (!run) throw new Error(`The Guard has no check run on the head of #${this.number}.`);
    return { id: run.id, conclusion: run.conclusion, ...run.output };
  }

  async verdict() {
    return JSON.parse(/```json\n(.*)\n```$/s.exec((await this.check()).text ?? "")?.[1] ?? "");
  }

  async annotations() {
    const query = { ...this.repo.address, check_run_id: (await this.check()).id };
    return this.repo.as().paginate(this.repo.as().checks.listAnnotations, query);
  }
}
