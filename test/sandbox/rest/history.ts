import { findCommit, readLog } from "../git/history.js";
import { askGit, git } from "../git/run-git.js";
import { NEEDS } from "../http/access.js";
import { found } from "../http/api-error.js";
import type { Commit, Repository } from "../state/model.js";
import { verifiedCommitView } from "../views/commits.js";
import { pageUrl, restUrl } from "../views/owners.js";
import { type Call, pullOf, REPO, type Routes, repositoryOf, requireCommit } from "./call.js";
import { pageOf } from "./paging.js";

export function historyRoutes(api: Routes): void {
  api.get(`${REPO}/commits`, async (c) => {
    const repository = repositoryOf(c, NEEDS.readContents);
    const { sha } = await requireCommit(repository, c.req.query("sha") ?? repository.defaultBranch, 404);
    return c.json(await pageOfCommits(c, repository, await readLog(repository, [sha])));
  });

  api.get(`${REPO}/pulls/:number/commits`, async (c) => {
    const { repository, base, head } = pullOf(c, NEEDS.readPulls);
    const commits = await readLog(repository, ["--reverse", `${base.sha}..${head.sha}`]);
    return c.json(await pageOfCommits(c, repository, commits.slice(0, 250)));
  });

  api.get(`${REPO}/contents/:path{.+}`, async (c) => {
    const repository = repositoryOf(c, NEEDS.readContents);
    const path = c.req.param("path");
    const commit = await requireCommit(repository, c.req.query("ref") ?? repository.defaultBranch, 404);
    const sha = found(await askGit(repository.gitDir, ["rev-parse", "--quiet", "--verify", `${commit.sha}:${path}`]));
    const bytes = Buffer.from(await git(repository.gitDir, ["cat-file", "blob", sha]));
    const [url, git_url] = [`contents/${path}`, `git/blobs/${sha}`].map(
      (end) => `${restUrl(c.env.hub, repository)}/${end}`,
    );
    const html_url = `${pageUrl(c.env.hub, repository)}/blob/${commit.sha}/${path}`;
    return c.json({
      ...{ type: "file", name: path.split("/").at(-1), path, sha, url, git_url, html_url, download_url: null },
      ...{ size: bytes.length, encoding: "base64", content: bytes.toString("base64") },
      _links: { self: url, git: git_url, html: html_url },
    });
  });

  api.get(`${REPO}/git/commits/:sha`, async (c) => {
    const repository = repositoryOf(c, NEEDS.readContents);
    const view = await verifiedCommitView(
      c.env.hub,
      repository,
      found(await findCommit(repository, c.req.param("sha"))),
    );
    const { sha, node_id, html_url, parents } = view;
    return c.json({ ...view.commit, sha, node_id, html_url, parents });
  });
}

function pageOfCommits(c: Call, repository: Repository, commits: Commit[]) {
  return Promise.all(pageOf(c, commits).map((commit) => verifiedCommitView(c.env.hub, repository, commit)));
}
