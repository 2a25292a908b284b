// Workflows and their runs can be listed, and workflows switched off and on. The sandbox runs none.
import { basename } from "node:path";
import { branchTip } from "../git/history.js";
import { askGitOnce } from "../git/run-git.js";
import { NEEDS } from "../http/access.js";
import { found } from "../http/api-error.js";
import type { Repository } from "../state/model.js";
import { REPO, type Routes, repositoryOf } from "./call.js";
import { pageOf } from "./paging.js";

export function workflowRoutes(api: Routes): void {
  api.get(`${REPO}/actions/workflows`, async (c) => {
    const repository = repositoryOf(c, NEEDS.readActions);
    const all = (await pathsIn(repository)).map((path, index) => ({
      ...{ id: index + 1, name: path, path },
      state: repository.disabledWorkflows.has(path) ? "disabled_manually" : "active",
    }));
    return c.json({ total_count: all.length, workflows: pageOf(c, all) });
  });

  api.get(`${REPO}/actions/runs`, (c) => {
    const sha = c.req.query("head_sha");
    const all = repositoryOf(c, NEEDS.readActions)
      .checkSuites.filter((suite) => suite.workflow && (!sha || suite.sha === sha))
      .map(({ id, sha, workflow, status, conclusion }) => ({
        id,
        check_suite_id: id,
        head_sha: sha,
        path: workflow,
        status,
        conclusion,
      }))
      .reverse();
    return c.json({ total_count: all.length, workflow_runs: pageOf(c, all) });
  });

  api.put(`${REPO}/actions/workflows/:file/:verb{disable|enable}`, async (c) => {
    const repository = repositoryOf(c, NEEDS.writeActions);
    const path = found((await pathsIn(repository)).find((path) => basename(path) === c.req.param("file")));
    repository.disabledWorkflows[c.req.param("verb") === "disable" ? "add" : "delete"](path);
    return c.body(null, 204);
  });
}

async function pathsIn(repository: Repository): Promise<string[]> {
  const tip = branchTip(repository, repository.defaultBranch);
  const listing = tip && (await askGitOnce(repository.gitDir, ["ls-tree", "--name-only", tip, ".github/workflows/"]));
  return listing ? listing.split("\n").filter((path) => /\.ya?ml$/.test(path)) : [];
}
