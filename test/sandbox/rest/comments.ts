import { z } from "zod";
import { authorize, NEEDS } from "../http/access.js";
import { validationFailed } from "../http/api-error.js";
import { emit } from "../state/events.js";
import type { Comment } from "../state/model.js";
import { nextRecordId, timestamp } from "../state/stamps.js";
import { commentsOn, commentView, issueView } from "../views/pulls.js";
import { type Call, pullOf, REPO, type Routes, readBody, repositoryOf, withId } from "./call.js";
import { pageOf } from "./paging.js";

const MAX_CHARACTERS = 65_536;
const commentBody = z.object({ body: z.string() });

export function commentRoutes(api: Routes): void {
  api.get(`${REPO}/issues/:number/comments`, (c) => {
    const pull = pullOf(c, NEEDS.readIssues);
    const since = Date.parse(c.req.query("since") ?? timestamp(0));
    if (Number.isNaN(since)) throw validationFailed({ resource: "IssueComment", field: "since", code: "invalid" });
    const comments = commentsOn(pull).filter(({ updatedAt }) => Date.parse(updatedAt) >= since);
    return c.json(pageOf(c, comments).map((comment) => commentView(c.env.hub, comment)));
  });

  api.post(`${REPO}/issues/:number/comments`, async (c) => {
    const pull = pullOf(c, NEEDS.comment);
    const body = await readText(c);
    const now = timestamp();
    const comment = { id: nextRecordId(), pull, author: c.env.caller, body, createdAt: now, updatedAt: now };
    pull.repository.comments.push(comment);
    announce(c, comment, "created");
    return c.json(commentView(c.env.hub, comment), 201);
  });

  api.get(`${REPO}/issues/comments/:id`, (c) => {
    return c.json(commentView(c.env.hub, withId(c, repositoryOf(c, NEEDS.readIssues).comments)));
  });

  api.patch(`${REPO}/issues/comments/:id`, async (c) => {
    const comment = editableComment(c);
    const body = await readText(c);
    const changes = { body: { from: comment.body } };
    if (body !== comment.body) {
      comment.body = body;
      comment.updatedAt = timestamp();
      announce(c, comment, "edited", { changes });
    }
    return c.json(commentView(c.env.hub, comment));
  });

  api.delete(`${REPO}/issues/comments/:id`, (c) => {
    const comment = editableComment(c);
    const { repository } = comment.pull;
    repository.comments = repository.comments.filter((other) => other !== comment);
    announce(c, comment, "deleted");
    return c.body(null, 204);
  });
}

/** Its author may change a comment, and so may any writer. */
function editableComment(c: Call): Comment {
  const { hub, caller } = c.env;
  const repository = repositoryOf(c, NEEDS.comment);
  const comment = withId(c, repository.comments);
  if (comment.author.account !== caller.account) authorize(hub, caller, repository, NEEDS.editIssues);
  return comment;
}

async function readText(c: Call): Promise<string> {
  const { body } = await readBody(c, commentBody);
  const error = { resource: "IssueComment", code: "unprocessable", field: "data" };
  if (body.trim() === "") throw validationFailed({ ...error, message: "Body cannot be blank" });
  if ([...body].length > MAX_CHARACTERS) {
    throw validationFailed({ ...error, message: `Body is too long (maximum is ${MAX_CHARACTERS} characters)` });
  }
  return body;
}

function announce(c: Call, comment: Comment, action: string, details: object = {}): void {
  const { hub, caller } = c.env;
  const { pull } = comment;
  pull.updatedAt = timestamp();
  const payload = { action, ...details, issue: issueView(hub, pull), comment: commentView(hub, comment) };
  emit(hub, pull.repository, "issue_comment", caller.account, payload);
}
