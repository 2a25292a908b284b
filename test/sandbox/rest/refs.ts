import { z } from "zod";
import { findCommit, fullRef, isAncestor, NO_COMMIT } from "../git/history.js";
import { askGit, git } from "../git/run-git.js";
import { NEEDS } from "../http/access.js";
import { ApiError, found } from "../http/api-error.js";
import { requireRulesMet } from "../rules/refusals.js";
import type { Repository } from "../state/model.js";
import { recordPush } from "../state/pushes.js";
import { activityView, verifiedCommitView } from "../views/commits.js";
import { restUrl } from "../views/owners.js";
import { type Call, REPO, type Routes, readBody, repositoryOf, requireCommit } from "./call.js";
import { pageOf } from "./paging.js";

const newRef = z.object({ ref: z.string().regex(/^refs\/(heads|tags|pull)\/./), sha: z.string() });
const refEdit = z.object({ sha: z.string(), force: z.boolean().default(false) });

export function refRoutes(api: Routes): void {
  api.get(`${REPO}/git/ref/:name{.+}`, async (c) => {
    return c.json(await refView(c, requireHistory(repositoryOf(c, NEEDS.readContents)), `refs/${c.req.param("name")}`));
  });

  api.get(`${REPO}/git/matching-refs/:prefix{.+}`, async (c) => {
    const repository = requireHistory(repositoryOf(c, NEEDS.readContents));
    const refs = [...repository.refs.keys()].filter((ref) => ref.startsWith(`refs/${c.req.param("prefix")}`));
    return c.json(await Promise.all(refs.map((ref) => refView(c, repository, ref))));
  });

  api.post(`${REPO}/git/refs`, async (c) => {
    const repository = requireHistory(repositoryOf(c, NEEDS.writeContents));
    const { ref, sha } = await readBody(c, newRef);
    if ((await askGit(repository.gitDir, ["check-ref-format", ref])) === undefined) {
      throw new ApiError(422, `${ref} is not a valid ref name.`);
    }
    await moveRef(c, repository, ref, await existingCommit(repository, sha), (before) => {
      if (before) throw new ApiError(422, "Reference already exists");
    });
    return c.json(await refView(c, repository, ref), 201);
  });

  api.patch(`${REPO}/git/refs/:name{.+}`, async (c) => {
    const repository = repositoryOf(c, NEEDS.writeContents);
    const ref = `refs/${c.req.param("name")}`;
    const { sha, force } = await readBody(c, refEdit);
    const after = await existingCommit(repository, sha);
    await moveRef(c, repository, ref, after, async (before) => {
      if (!before) throw new ApiError(422, "Reference does not exist");
      if (!force && !(await isAncestor(repository, before, after)))
        throw new ApiError(422, "Update is not a fast forward");
    });
    return c.json(await refView(c, repository, ref));
  });

  api.delete(`${REPO}/git/refs/:name{.+}`, async (c) => {
    const repository = repositoryOf(c, NEEDS.writeContents);
    const ref = `refs/${c.req.param("name")}`;
    await moveRef(c, repository, ref, NO_COMMIT, (before) => {
      if (!before) throw new ApiError(422, "Reference does not exist");
      if (ref === fullRef(repository.defaultBranch)) throw new ApiError(422, "Cannot delete the default branch");
    });
    return c.body(null, 204);
  });

  api.get(`${REPO}/commits/:ref{.+}`, async (c) => {
    const repository = requireHistory(repositoryOf(c, NEEDS.readContents));
    return c.json(await verifiedCommitView(c.env.hub, repository, await requireCommit(repository, c.req.param("ref"))));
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

/** `check` sees the ref's present value, while no other change can come between. */
function moveRef(c: Call, repository: Repository, ref: string, after: string, check: (before?: string) => unknown) {
  const { hub, caller: actor } = c.env;
  return repository.refQueue.add(async () => {
    if (ref.startsWith("refs/pull/")) throw new ApiError(422, "refs/pull/* is read-only.");
    await check(repository.refs.get(ref));
    const before = repository.refs.get(ref) ?? NO_COMMIT;
    if (before === after) return;
    await requireRulesMet(hub, { repository, ref, before, after, actor }, 422);
    await git(repository.gitDir, ["update-ref", ...(after === NO_COMMIT ? ["-d", ref] : [ref, after])]);
    await recordPush(hub, repository, actor);
  });
}

async function existingCommit(repository: Repository, sha: string): Promise<string> {
  const commit = /^[0-9a-f]{40}$/i.test(sha) ? await findCommit(repository, sha) : undefined;
  if (!commit) throw new ApiError(422, "Object does not exist");
  return commit.sha;
}

async function refView(c: Call, repository: Repository, ref: string) {
  const pull = repository.pulls.find(({ number }) => ref === `refs/pull/${number}/head`);
  const sha = found(pull?.head.sha ?? repository.refs.get(ref));
  const type = ref.startsWith("refs/tags/") ? await git(repository.gitDir, ["cat-file", "-t", sha]) : "commit";
  const url = `${restUrl(c.env.hub, repository)}/git`;
  const node_id = `REF_${Buffer.from(`${repository.id}:${ref}`).toString("base64url")}`;
  return { ref, node_id, url: `${url}/${ref}`, object: { sha, type, url: `${url}/${type}s/${sha}` } };
}

function requireHistory(repository: Repository): Repository {
  if (repository.refs.size === 0) throw new ApiError(409, "Git Repository is empty.");
  return repository;
}
