import { branchTip, fullRef } from "../git/history.js";
import { git } from "../git/run-git.js";
import { NEEDS } from "../http/access.js";
import { ApiError, found } from "../http/api-error.js";
import type { Repository } from "../state/model.js";
import { recordPush } from "../state/pushes.js";
import { activityView, commitView } from "../views/commits.js";
import { restUrl } from "../views/owners.js";
import { REPO, type Routes, repositoryOf, requireCommit } from "./call.js";
import { pageOf } from "./paging.js";

export function refRoutes(api: Routes): void {
  api.get(`${REPO}/branches/:name{.+}`, async (c) => {
    const repository = repositoryOf(c, NEEDS.readContents);
    const name = c.req.param("name");
    const commit = await requireCommit(repository, found(branchTip(repository, name), "Branch not found"));
    return c.json({ name, commit: commitView(c.env.hub, repository, commit), protected: false });
  });

  api.get(`${REPO}/git/ref/:name{.+}`, async (c) => {
    const repository = requireHistory(repositoryOf(c, NEEDS.readContents));
    const ref = `refs/${c.req.param("name")}`;
    const pull = repository.pulls.find(({ number }) => ref === `refs/pull/${number}/head`);
    const sha = found(pull?.head.sha ?? repository.refs.get(ref));
    const type = ref.startsWith("refs/tags/") ? await git(repository.gitDir, ["cat-file", "-t", sha]) : "commit";
    return c.json({ ref, url: `${restUrl(c.env.hub, repository)}/git/${ref}`, object: { sha, type } });
  });

  api.delete(`${REPO}/git/refs/:name{.+}`, async (c) => {
    const repository = repositoryOf(c, NEEDS.writeContents);
    const ref = `refs/${c.req.param("name")}`;
    await repository.refQueue.add(async () => {
      if (ref.startsWith("refs/pull/")) throw new ApiError(422, "refs/pull/* is read-only.");
      if (!repository.refs.has(ref)) throw new ApiError(422, "Reference does not exist");
      if (ref === fullRef(repository.defaultBranch)) throw new ApiError(422, "Cannot delete the default branch");
      await git(repository.gitDir, ["update-ref", "-d", ref]);
      await recordPush(c.env.hub, repository, c.env.caller);
    });
    return c.body(null, 204);
  });

  api.get(`${REPO}/commits/:ref{.+}`, async (c) => {
    const repository = requireHistory(repositoryOf(c, NEEDS.readContents));
    return c.json(commitView(c.env.hub, repository, await requireCommit(repository, c.req.param("ref"))));
  });

  api.get(`${REPO}/activity`, (c) => {
    const { ref, actor, activity_type: type, direction } = c.req.query();
    const entries = repositoryOf(c, NEEDS.readContents)
      .activity.filter((entry) => !ref || entry.ref === fullRef(ref))
      .filter((entry) => !actor || entry.actor.login === actor)
      .filter((entry) => !type || entry.type === type);
    if (direction !== "asc") entries.reverse();
    return c.json(pageOf(c, entries).map((entry) => activityView(c.env.hub, entry)));
  });
}

function requireHistory(repository: Repository): Repository {
  if (repository.refs.size === 0) throw new ApiError(409, "Git Repository is empty.");
  return repository;
}
