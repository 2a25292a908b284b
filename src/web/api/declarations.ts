import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { hintPushedBranch } from "../../guard/observe/branch-cards.js";
import { declare, heartbeat, liveDeclarations, release } from "../../guard/reserve/declarations.js";
import { tidy } from "../../guard/reserve/tidy.js";
import { requireDeclaration } from "../../messages/declarations.js";
import { declarationFrom, entriesIn, typedDeclarationShape } from "../../model/declarations/values.js";
import { declarationViewSchema, declaredSchema } from "../../model/views.js";
import type { ApiEnv } from "./access.js";
import { body, byBranch, params, REPOSITORY, replies, SERVICE } from "./shapes.js";

const path = `${REPOSITORY}/declarations` as const;

const list = createRoute({
  method: "get",
  path,
  operationId: "listDeclarations",
  summary: "List the declarations that were made directly. One in a pull request's body shows on its card",
  request: { params },
  responses: replies({ declarations: z.array(declarationViewSchema) }, "The live declarations"),
});

const make = createRoute({
  method: "post",
  path,
  operationId: "declare",
  summary: "Declare a branch's work, in place of its earlier declaration",
  description:
    "The branch need not exist yet. It lives 10 minutes from its last heartbeat, and for as long as its card is asked to land.",
  // Loose, so that a misspelt key is reported and not dropped.
  request: { params, body: body(z.looseObject({ ...byBranch.shape, ...typedDeclarationShape })) },
  responses: replies(declaredSchema.shape, "What was stored, and whom it overlaps"),
});

const renew = createRoute({
  method: "post",
  path: `${path}/heartbeat`,
  operationId: "heartbeat",
  summary: "Keep a declaration alive for another 10 minutes",
  request: { params, body: body(byBranch) },
  responses: replies({ declaration: declarationViewSchema }, "The declaration, with its new expiry"),
});

const end = createRoute({
  method: "delete",
  path,
  operationId: "release",
  summary: "Release a branch's declaration",
  request: { params, query: byBranch },
  responses: replies({ released: z.boolean().describe("False if it had none") }, "It has none now"),
});

export function declarationRoutes(api: OpenAPIHono<ApiEnv>): void {
  // An expired declaration must neither warn anyone nor keep its branch from another account.
  api.use("/repos/:owner/:repo/declarations/*", (c, next) => tidy(c.var.context).then(next));

  api.openapi(list, async (c) => c.json({ ...SERVICE, declarations: await liveDeclarations(c.var.context) }, 200));

  api.openapi(make, async (c) => {
    const { context, owner } = c.var;
    const { branch, ...typed } = c.req.valid("json");
    const declared = await declare(context, owner, branch, requireDeclaration(declarationFrom(entriesIn(typed))));
    await hintPushedBranch(context, branch);
    return c.json({ ...SERVICE, ...declared }, 200);
  });

  api.openapi(renew, async (c) => {
    const declaration = await heartbeat(c.var.context, c.var.owner, c.req.valid("json").branch);
    return c.json({ ...SERVICE, declaration }, 200);
  });

  api.openapi(end, async (c) => {
    const released = await release(c.var.context, c.var.owner, c.req.valid("query").branch);
    return c.json({ ...SERVICE, released }, 200);
  });
}
