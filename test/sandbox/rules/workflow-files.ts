import { branchTip, NO_COMMIT } from "../git/history.js";
import { askGit, git } from "../git/run-git.js";
import { grants } from "../http/access.js";
import type { Actor, Hub } from "../state/model.js";
import type { Change } from "./violations.js";

const FOLDER = ".github/workflows/";

export function lacksWorkflows({ token }: Actor): boolean {
  return token !== undefined && !grants(token.permissions, "workflows", "write");
}

/** A new branch is compared with the default one. */
export async function workflowRefusal(hub: Hub, { repository, before, after, actor }: Change) {
  if (after === NO_COMMIT || !lacksWorkflows(actor)) return undefined;
  const { gitDir } = repository;
  const base = before === NO_COMMIT ? branchTip(repository, repository.defaultBranch) : before;
  const known = hub.unverified.knownWorkflowsAreExempt ? [...repository.refs.values()] : base ? [base] : [];
  for (const path of (await git(gitDir, ["ls-tree", "--name-only", "-z", after, FOLDER])).split("\0").filter(Boolean)) {
    const [pushed, ...others] = await Promise.all(
      [after, ...known].map((commit) => askGit(gitDir, ["rev-parse", "--quiet", "--verify", `${commit}:${path}`])),
    );
    if (!others.includes(pushed)) {
      return `refusing to allow a GitHub App to create or update workflow \`${path}\` without \`workflows\` permission`;
    }
  }
  return undefined;
}
