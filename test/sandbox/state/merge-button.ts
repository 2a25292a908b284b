import { branchTip, readLog } from "../git/history.js";
import { askGit, git } from "../git/run-git.js";
import { ApiError } from "../http/api-error.js";
import type { Actor, Hub, Pull } from "./model.js";
import { recordPush } from "./pushes.js";

export interface MergeRequest {
  merge_method: "merge" | "squash" | "rebase";
  sha?: string | undefined;
  commit_title?: string | undefined;
  commit_message?: string | undefined;
}

/** Merges as GitHub's own button does, and returns the base's new tip. */
export function pressMerge(hub: Hub, pull: Pull, request: MergeRequest, actor: Actor): Promise<string> {
  const { repository, head } = pull;
  return repository.refQueue.add(async () => {
    const tip = branchTip(repository, pull.base.ref);
    if (request.merge_method === "rebase") throw new ApiError(405, "Rebase merges are not allowed on this repository.");
    if (pull.state !== "open" || !tip) throw new ApiError(405, "Pull Request is not mergeable");
    if (pull.draft) throw new ApiError(405, "Pull Request is still a draft");
    if (request.sha !== undefined && request.sha !== head.sha) {
      throw new ApiError(409, "Head branch was modified. Review and try the merge again.");
    }
    const related = await askGit(repository.gitDir, ["merge-base", tip, head.sha]);
    const tree = related && (await askGit(repository.gitDir, ["merge-tree", "--write-tree", tip, head.sha]));
    if (!tree) throw new ApiError(405, "Pull Request is not mergeable");

    const squash = request.merge_method === "squash";
    const { title, body } = squash ? await squashMessage(pull, tip) : mergeMessage(pull);
    const parents = squash ? ["-p", tip] : ["-p", tip, "-p", head.sha];
    const message = `${request.commit_title ?? title}\n\n${request.commit_message ?? body}`.trim();
    const env = identity((squash ? pull.author : actor.account).login);
    const sha = await git(repository.gitDir, ["commit-tree", ...parents, "-m", message, tree], env);
    await git(repository.gitDir, ["update-ref", `refs/heads/${pull.base.ref}`, sha, tip], env);
    await recordPush(hub, repository, actor, pull);
    return sha;
  });
}

function mergeMessage({ number, head, title }: Pull) {
  return { title: `Merge pull request #${number} from ${head.owner.login}/${head.ref}`, body: title };
}

/** GitHub's default: a lone commit keeps its message; several are listed under the pull request's title. */
async function squashMessage(pull: Pull, tip: string) {
  const commits = await readLog(pull.repository, ["--no-merges", "--reverse", `${tip}..${pull.head.sha}`]);
  const messages = commits.map(({ message }) => message);
  const [title, ...lines] =
    messages.length === 1 ? messages.join().split("\n") : [pull.title, ...messages.map((text) => `* ${text}\n`)];
  return { title: `${title} (#${pull.number})`, body: lines.join("\n").trim() };
}

function identity(author: string): Record<string, string> {
  const date = `@${Math.floor(Date.now() / 1000)} +0000`;
  return {
    GIT_AUTHOR_NAME: author,
    GIT_AUTHOR_EMAIL: `${author}@users.noreply.github.com`,
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_NAME: "GitHub",
    GIT_COMMITTER_EMAIL: "noreply@github.com",
    GIT_COMMITTER_DATE: date,
  };
}
