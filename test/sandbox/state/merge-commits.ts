import { findCommit, readLog } from "../git/history.js";
import { commitText, mergedTree, writeCommit } from "../git/merges.js";
import { signCommit } from "../git/signatures.js";
import type { MergeMethod } from "../rules/schemas.js";
import { accountWithEmail, noreplyAddress } from "./accounts.js";
import type { Account, Commit, Hub, Pull, Signature } from "./model.js";
import { timestamp } from "./stamps.js";

export interface MergeRequest {
  merge_method: MergeMethod;
  sha?: string | null | undefined;
  commit_title?: string | null | undefined;
  commit_message?: string | null | undefined;
}

const CO_AUTHOR = /^co-authored-by:\s*(.*<.+>)\s*$/gim;

/** Makes the commits that GitHub would put on `tip`, and moves no ref. Undefined when there is a conflict. */
export async function buildMerge(hub: Hub, pull: Pull, tip: string, request: MergeRequest, merger: Account) {
  const { repository, head } = pull;
  const tree = await mergedTree(repository, tip, head.sha);
  if (!tree) return undefined;
  if (request.merge_method === "rebase") return replay(pull, tip, merger);
  const squash = request.merge_method === "squash";
  const { title, body } = squash ? squashMessage(hub, pull, await ownCommits(pull, tip)) : mergeMessage(pull);
  const message = `${request.commit_title || title}\n\n${request.commit_message ?? body}`.trim();
  const committer = { name: "GitHub", email: "noreply@github.com", date: timestamp() };
  const text = commitText(
    tree,
    squash ? [tip] : [tip, head.sha],
    signature(squash ? pull.author : merger),
    committer,
    message,
  );
  return writeCommit(repository, signCommit(hub, text));
}

function ownCommits({ repository, head }: Pull, tip: string): Promise<Commit[]> {
  return readLog(repository, ["--no-merges", "--reverse", `${tip}..${head.sha}`]);
}

/** GitHub does not sign rebased commits. */
async function replay(pull: Pull, tip: string, merger: Account): Promise<string | undefined> {
  const { repository } = pull;
  let last = tip;
  let tree = (await findCommit(repository, tip))?.tree;
  for (const { sha, parents, author, message } of await ownCommits(pull, tip)) {
    // A merge with the result so far, put on the commit's own parent, is a cherry-pick.
    const sibling = await writeCommit(repository, commitText(tree ?? "", parents, author, author, "So far"));
    tree = await mergedTree(repository, sibling, sha);
    if (!tree) return undefined;
    last = await writeCommit(repository, commitText(tree, [last], author, signature(merger), message));
  }
  return last;
}

function mergeMessage({ number, head, title, body, repository: { settings } }: Pull) {
  const classic = `Merge pull request #${number} from ${head.owner.login}/${head.ref}`;
  return {
    title: settings.merge_commit_title === "PR_TITLE" ? `${title} (#${number})` : classic,
    body: { PR_TITLE: title, PR_BODY: body ?? "", BLANK: "" }[settings.merge_commit_message],
  };
}

/** By default a lone commit keeps its message, and several are listed under the pull request's title. */
function squashMessage(hub: Hub, pull: Pull, commits: Commit[]) {
  const { settings } = pull.repository;
  const messages = commits.map(({ message }) => message.replace(CO_AUTHOR, "").trim());
  const [subject, ...lines] =
    messages.length === 1 ? messages.join().split("\n") : [pull.title, ...messages.map((text) => `* ${text}\n`)];
  const bodies = { COMMIT_MESSAGES: lines.join("\n").trim(), PR_BODY: pull.body ?? "", BLANK: "" };
  const coAuthors = commits.flatMap(({ author, message }) => [
    ...(accountWithEmail(hub, author.email) === pull.author ? [] : [`${author.name} <${author.email}>`]),
    ...[...message.matchAll(CO_AUTHOR)].map(([, person]) => person),
  ]);
  const trailers = [...new Set(coAuthors)].map((person) => `Co-authored-by: ${person}`).join("\n");
  return {
    title: `${settings.squash_merge_commit_title === "PR_TITLE" ? pull.title : subject} (#${pull.number})`,
    body: [bodies[settings.squash_merge_commit_message], trailers].filter(Boolean).join("\n\n"),
  };
}

function signature(account: Account): Signature {
  return { name: account.login, email: account.email ?? noreplyAddress(account), date: timestamp() };
}
