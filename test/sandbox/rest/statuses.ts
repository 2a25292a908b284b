import { z } from "zod";
import { branchOf } from "../git/history.js";
import { NEEDS } from "../http/access.js";
import { isProtected } from "../rules/in-force.js";
import { emit } from "../state/events.js";
import type { Repository, Status } from "../state/model.js";
import { nextRecordId, timestamp } from "../state/stamps.js";
import { statusView } from "../views/checks.js";
import { commitView } from "../views/commits.js";
import { repositoryView, restUrl } from "../views/owners.js";
import { type Call, REPO, type Routes, readBody, repositoryOf, requireCommit } from "./call.js";
import { pageOf } from "./paging.js";

const newStatus = z.object({
  state: z.enum(["error", "failure", "pending", "success"]),
  context: z.string().default("default"),
  description: z.string().max(140).nullable().default(null),
  target_url: z.string().nullable().default(null),
});

export function statusRoutes(api: Routes): void {
  api.post(`${REPO}/statuses/:ref{.+}`, async (c) => {
    const { hub, caller } = c.env;
    const repository = repositoryOf(c, NEEDS.writeStatuses);
    const { target_url: targetUrl, ...fields } = await readBody(c, newStatus);
    const commit = await requireCommit(repository, c.req.param("ref"));
    const { sha } = commit;
    const status = { id: nextRecordId(), sha, ...fields, targetUrl, creator: caller.account, createdAt: timestamp() };
    repository.statuses.push(status);
    emit(hub, repository, "status", caller.account, {
      ...statusView(hub, repository, status),
      sha,
      name: repository.fullName,
      commit: commitView(hub, repository, commit),
      branches: branchesAt(repository, sha),
    });
    return c.json(statusView(hub, repository, status), 201);
  });

  api.on("GET", [`${REPO}/commits/:ref{.+}/statuses`, `${REPO}/statuses/:ref{.+}`], async (c) => {
    const { repository, statuses } = await statusesOf(c);
    return c.json(pageOf(c, statuses.reverse()).map((status) => statusView(c.env.hub, repository, status)));
  });

  api.get(`${REPO}/commits/:ref{.+}/status`, async (c) => {
    const { repository, sha, statuses } = await statusesOf(c);
    const latest = [...new Map(statuses.map((status) => [status.context.toLowerCase(), status])).values()];
    return c.json({
      state: combinedState(latest),
      sha,
      commit_url: `${restUrl(c.env.hub, repository)}/commits/${sha}`,
      url: `${restUrl(c.env.hub, repository)}/commits/${sha}/status`,
      total_count: latest.length,
      statuses: pageOf(c, latest).map((status) => ({
        ...statusView(c.env.hub, repository, status),
        creator: undefined,
      })),
      repository: repositoryView(c.env.hub, repository),
    });
  });
}

async function statusesOf(c: Call) {
  const repository = repositoryOf(c, NEEDS.readStatuses);
  const { sha } = await requireCommit(repository, c.req.param("ref") ?? "", 404);
  return { repository, sha, statuses: repository.statuses.filter((status) => status.sha === sha) };
}

/** A commit with no statuses at all is pending. */
function combinedState(latest: Status[]): string {
  if (latest.some(({ state }) => state === "error" || state === "failure")) return "failure";
  return latest.length > 0 && latest.every(({ state }) => state === "success") ? "success" : "pending";
}

function branchesAt(repository: Repository, sha: string) {
  return [...repository.refs]
    .filter(([ref, tip]) => tip === sha && branchOf(ref))
    .map(([ref]) => ({
      name: branchOf(ref),
      commit: { sha },
      protected: isProtected(repository, branchOf(ref) ?? ""),
    }));
}
