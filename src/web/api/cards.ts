import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { requesterFor } from "../../github/requester.js";
import { cardNamed, cardOn, detailOf, listCards } from "../../guard/report/card-views.js";
import { readQueues } from "../../guard/report/queue.js";
import { cancel } from "../../guard/request/card-actions.js";
import { offer } from "../../guard/request/offer.js";
import { tidy } from "../../guard/reserve/tidy.js";
import { noCard } from "../../messages/declarations.js";
import { isLive } from "../../model/card.js";
import { queueViewSchema } from "../../model/plan/queue-view.js";
import { Rejection } from "../../model/rejection.js";
import { cardDetailSchema, cardViewSchema, offerSchema } from "../../model/views.js";
import type { ApiEnv } from "./access.js";
import { body, byBranch, params, REPOSITORY, replies, SERVICE } from "./shapes.js";

const list = createRoute({
  method: "get",
  path: `${REPOSITORY}/cards`,
  operationId: "listCards",
  summary: "List live cards, work that is only declared, and the last day's latest landings",
  request: { params },
  responses: replies({ cards: z.array(cardViewSchema) }, "The cards"),
});

const getByBranch = createRoute({
  method: "get",
  path: `${REPOSITORY}/cards/by-branch`,
  operationId: "getCardByBranch",
  summary: "Get a branch's present work, or else its last card",
  request: { params, query: byBranch },
  responses: replies({ card: cardDetailSchema }, "The card, with its verdict"),
});

const get = createRoute({
  method: "get",
  path: `${REPOSITORY}/cards/{card}`,
  operationId: "getCard",
  summary: "Get a card by its id or its pull request's number",
  request: { params: params.extend({ card: z.string() }) },
  responses: replies({ card: cardDetailSchema }, "The card, with its verdict"),
});

const queue = createRoute({
  method: "get",
  path: `${REPOSITORY}/queue`,
  operationId: "getQueue",
  summary: "Get each target's queue: its cards in order, the runs of CI in flight, and estimates",
  request: { params },
  responses: replies({ queues: z.array(queueViewSchema) }, "One for each guarded branch"),
});

const land = createRoute({
  method: "post",
  path: `${REPOSITORY}/cards/land`,
  operationId: "askToLand",
  summary: "Ask to land a pushed branch, opening its pull request if it has none",
  description: "It answers at once. The request stands afterwards, and repeating it changes nothing.",
  request: { params, body: body(offerSchema) },
  responses: replies({ card: cardDetailSchema }, "The card, with the request on it"),
});

const withdraw = createRoute({
  method: "post",
  path: `${REPOSITORY}/cards/{card}/cancel`,
  operationId: "cancelRequest",
  summary: "Withdraw a card's request to land, by commenting `/guard cancel` with the caller's token",
  request: { params: params.extend({ card: z.string() }) },
  responses: replies({ card: cardDetailSchema }, "The card. One that has no request is left as it is"),
});

export function cardRoutes(api: OpenAPIHono<ApiEnv>): void {
  api.openapi(list, async (c) => {
    await tidy(c.var.context);
    return c.json({ ...SERVICE, cards: await listCards(c.var.context) }, 200);
  });

  api.openapi(queue, async (c) => c.json({ ...SERVICE, queues: await readQueues(c.var.context) }, 200));

  api.openapi(getByBranch, async (c) => {
    const { branch } = c.req.valid("query");
    const card = await cardOn(c.var.context, branch);
    if (!card) throw new Rejection("missing", noCard(branch));
    return c.json({ ...SERVICE, card }, 200);
  });

  api.openapi(get, async (c) => {
    const card = await cardNamed(c.var.context, c.req.valid("param").card);
    return c.json({ ...SERVICE, card: await detailOf(c.var.context, card) }, 200);
  });

  api.openapi(withdraw, async (c) => {
    const { context, caller } = c.var;
    const card = await cardNamed(context, c.req.valid("param").card);
    if (isLive(card) && card.request && card.pull !== null)
      await cancel({ context, requester: requesterFor(caller), card: { ...card, pull: card.pull } });
    return c.json({ ...SERVICE, card: await detailOf(context, await cardNamed(context, card.id)) }, 200);
  });

  api.openapi(land, async (c) => {
    const { context, caller } = c.var;
    return c.json(
      { ...SERVICE, card: await detailOf(context, await offer(context, requesterFor(caller), c.req.valid("json"))) },
      200,
    );
  });
}
