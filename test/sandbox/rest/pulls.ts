import { z } from "zod";
import { authorize, NEEDS } from "../http/access.js";
import { found } from "../http/api-error.js";
import { mergeState, pressMerge } from "../state/merge-button.js";
import type { Pull } from "../state/model.js";
import { editPull, openPull } from "../state/pull-edits.js";
import { issueEventView, issueView, pullSummary, sizedPullView } from "../views/pulls.js";
import { pullOf, REPO, type Routes, readBody, repositoryOf } from "./call.js";
import { pageOf } from "./paging.js";

const title = z.string().min(1).max(256);
const body = z.string().max(65_536).nullish();
const newPull = z.object({ title, body, head: z.string(), base: z.string(), draft: z.boolean().optional() });
const pullEdit = z.object({ title, body, base: z.string(), state: z.enum(["open", "closed"]) }).partial();
const mergeRequest = z.object({
  merge_method: z.enum(["merge", "squash", "rebase"]).default("merge"),
  sha: z.string().nullish(),
  commit_title: z.string().nullish(),
  commit_message: z.string().nullish(),
});

export function pullRoutes(api: Routes): void {
  api.post(`${REPO}/pulls`, async (c) => {
    const { hub, caller } = c.env;
    const pull = await openPull(hub, repositoryOf(c, NEEDS.proposePulls), await readBody(c, newPull), caller);
    return c.json(await sizedPullView(hub, pull), 201);
  });

  api.get(`${REPO}/pulls`, (c) => {
    const pulls = selectPulls(repositoryOf(c, NEEDS.readPulls).pulls, c.req.query());
    return c.json(pageOf(c, pulls).map((pull) => pullSummary(c.env.hub, pull)));
  });

  api.get(`${REPO}/pulls/:number`, async (c) => {
    const { hub } = c.env;
    const pull = pullOf(c, NEEDS.readPulls);
    const state = pull.state === "open" && (await mergeState(hub, pull));
    return c.json({
      ...(await sizedPullView(hub, pull)),
      ...(state && { mergeable: state !== "dirty", mergeable_state: state }),
    });
  });

  api.get(`${REPO}/pulls/:number/merge`, (c) => {
    found(pullOf(c, NEEDS.readPulls).merge);
    return c.body(null, 204);
  });

  api.patch(`${REPO}/pulls/:number`, async (c) => {
    const { hub, caller } = c.env;
    const pull = pullOf(c, NEEDS.proposePulls);
    const edit = await readBody(c, pullEdit);
    const stateOnly = Object.keys(edit).every((key) => key === "state");
    if (pull.author !== caller.account) {
      authorize(hub, caller, pull.repository, stateOnly ? NEEDS.closePulls : NEEDS.editPulls);
    }
    await editPull(hub, pull, edit, caller);
    return c.json(await sizedPullView(hub, pull));
  });

  api.put(`${REPO}/pulls/:number/merge`, async (c) => {
    const { hub, caller } = c.env;
    const sha = await pressMerge(hub, pullOf(c, NEEDS.writeContents), await readBody(c, mergeRequest), caller);
    return c.json({ sha, merged: true, message: "Pull Request successfully merged" });
  });

  api.get(`${REPO}/issues/:number`, (c) => c.json(issueView(c.env.hub, pullOf(c, NEEDS.readIssues))));

  api.get(`${REPO}/issues/:number/events`, (c) => {
    const { events, repository } = pullOf(c, NEEDS.readIssues);
    return c.json(pageOf(c, events).map((event) => issueEventView(c.env.hub, repository, event)));
  });
}

function selectPulls(all: Pull[], query: Record<string, string | undefined>): Pull[] {
  const { state = "open", base, head, sort = "created", direction = sort === "created" ? "desc" : "asc" } = query;
  const pulls = all
    .filter((pull) => state === "all" || pull.state === state)
    .filter((pull) => !base || pull.base.ref === base)
    // GitHub ignores a `head` that names no owner.
    .filter((pull) => !head?.includes(":") || `${pull.head.owner.login}:${pull.head.ref}` === head);
  if (sort === "updated") pulls.sort((a, b) => Date.parse(a.updatedAt) - Date.parse(b.updatedAt));
  return direction === "desc" ? pulls.reverse() : pulls;
}
