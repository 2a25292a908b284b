import { z } from "zod";
import { branchTip } from "../git/history.js";
import { git } from "../git/run-git.js";
import { NEEDS } from "../http/access.js";
import { ApiError, found, validationFailed } from "../http/api-error.js";
import { findAccount } from "../state/accounts.js";
import { emit } from "../state/events.js";
import type { Account, Hub, Repository } from "../state/model.js";
import { deleteRepository, findRepository, renameRepository, transferRepository } from "../state/repositories.js";
import { repositorySettings } from "../state/settings.js";
import { fullRepositoryView } from "../views/owners.js";
import { REPO, type Routes, readBody, repositoryOf } from "./call.js";

const repositoryName = z.string().regex(/^[\w.-]{1,100}$/);
const repositoryEdit = repositorySettings.extend({ name: repositoryName, default_branch: z.string() });
const transfer = z.object({ new_owner: z.string(), new_name: repositoryName.optional() });

export function repositoryEditRoutes(api: Routes): void {
  api.patch(REPO, async (c) => {
    const { hub, caller } = c.env;
    const repository = repositoryOf(c, NEEDS.administer, { evenIfArchived: true });
    const { settings: earlier, defaultBranch } = repository;
    const current = { ...earlier, name: repository.name, default_branch: defaultBranch };
    const { name, default_branch: branch, ...settings } = await readBody(c, repositoryEdit, current);
    if (earlier.archived && settings.archived) throw new ApiError(403, "Repository was archived so is read-only.");
    if (!settings.allow_merge_commit && !settings.allow_squash_merge && !settings.allow_rebase_merge) {
      throw invalid("merge_commit_allowed", "Sorry, you need to allow at least one merge strategy. (no_merge_method)");
    }
    if (branch !== defaultBranch && !branchTip(repository, branch)) {
      throw invalid(
        "default_branch",
        `The branch ${branch} was not found. Please push that ref first or create it via the Git Data API.`,
      );
    }
    requireFreeName(hub, repository, repository.owner, name);

    repository.settings = settings;
    if (name !== repository.name) renameRepository(hub, repository, name, caller.account);
    if (branch !== defaultBranch) {
      await git(repository.gitDir, ["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
      repository.defaultBranch = branch;
      emit(hub, repository, "repository", caller.account, {
        action: "edited",
        changes: { default_branch: { from: defaultBranch } },
      });
    }
    if (settings.archived !== earlier.archived) {
      emit(hub, repository, "repository", caller.account, { action: settings.archived ? "archived" : "unarchived" });
    }
    return c.json(fullRepositoryView(hub, repository));
  });

  api.post(`${REPO}/transfer`, async (c) => {
    const { hub, caller } = c.env;
    const repository = repositoryOf(c, NEEDS.administer);
    const { new_owner, new_name = repository.name } = await readBody(c, transfer);
    const owner = found(findAccount(hub, new_owner));
    if (owner === repository.owner) throw invalid("data", "Repositories cannot be transferred to the original owner");
    requireFreeName(hub, repository, owner, new_name);
    transferRepository(hub, repository, owner, new_name, caller.account);
    return c.json(fullRepositoryView(hub, repository), 202);
  });

  api.delete(REPO, async (c) => {
    await deleteRepository(c.env.hub, repositoryOf(c, NEEDS.administer, { evenIfArchived: true }));
    return c.body(null, 204);
  });
}

function requireFreeName(hub: Hub, repository: Repository, owner: Account, name: string): void {
  if ((findRepository(hub, `${owner.login}/${name}`) ?? repository) !== repository) {
    throw invalid("name", "name already exists on this account");
  }
}

function invalid(field: string, message: string): ApiError {
  return validationFailed({ resource: "Repository", code: "invalid", field, message });
}
