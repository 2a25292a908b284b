import { NO_COMMIT } from "../git/history.js";
import { verification } from "../git/signatures.js";
import { accountWithEmail } from "../state/accounts.js";
import type { Account, Activity, Commit, Hub, RefUpdate, Repository, Signature } from "../state/model.js";
import { nodeId } from "../state/stamps.js";
import { accountView, pageUrl, restUrl } from "./owners.js";

function commitLink(hub: Hub, repository: Repository, sha: string) {
  const html_url = `${pageUrl(hub, repository)}/commit/${sha}`;
  return { sha, url: `${restUrl(hub, repository)}/commits/${sha}`, html_url };
}

export function commitView(hub: Hub, repository: Repository, commit: Commit) {
  const { author, committer, message } = commit;
  const root = restUrl(hub, repository);
  const tree = { sha: commit.tree, url: `${root}/git/trees/${commit.tree}` };
  return {
    ...commitLink(hub, repository, commit.sha),
    node_id: `C_${Buffer.from(`${repository.id}:${commit.sha}`).toString("base64url")}`,
    comments_url: `${root}/commits/${commit.sha}/comments`,
    commit: { author, committer, message, tree, url: `${root}/git/commits/${commit.sha}`, comment_count: 0 },
    author: accountBehind(hub, author),
    committer: accountBehind(hub, committer),
    parents: commit.parents.map((sha) => commitLink(hub, repository, sha)),
  };
}

export async function verifiedCommitView(hub: Hub, repository: Repository, commit: Commit) {
  const view = commitView(hub, repository, commit);
  return { ...view, commit: { ...view.commit, verification: await verification(hub, repository, commit.sha) } };
}

function accountBehind(hub: Hub, { email }: Signature) {
  const account = accountWithEmail(hub, email);
  return account ? accountView(hub, account) : null;
}

export function activityView(hub: Hub, { id, before, after, ref, timestamp, type, actor }: Activity) {
  const node_id = nodeId("PSH", id);
  return { id, node_id, before, after, ref, timestamp, activity_type: type, actor: accountView(hub, actor) };
}

export function pushView(hub: Hub, repository: Repository, update: RefUpdate, pusher: Account) {
  const { ref, before, after, forced, commits, headCommit } = update;
  return {
    ref,
    before,
    after,
    created: before === NO_COMMIT,
    deleted: after === NO_COMMIT,
    forced,
    base_ref: null,
    compare: `${pageUrl(hub, repository)}/compare/${before.slice(0, 12)}...${after.slice(0, 12)}`,
    commits: commits.slice(0, 2048).reverse().map(simpleCommitView),
    head_commit: headCommit ? simpleCommitView(headCommit) : null,
    pusher: { name: pusher.login, email: null },
  };
}

export function simpleCommitView({ sha, tree, message, author, committer }: Commit) {
  return {
    id: sha,
    tree_id: tree,
    message,
    timestamp: committer.date,
    author: { name: author.name, email: author.email },
    committer: { name: committer.name, email: committer.email },
  };
}
