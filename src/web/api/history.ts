// The audit log, the insights, and events as they happen.
import { createRoute, type OpenAPIHono } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import type { RepositoryContext } from "../../guard/context.js";
import { AUDIT_PAGE, auditPage } from "../../guard/report/audit.js";
import { readInsights } from "../../guard/report/insights.js";
import { liveUpdates } from "../../guard/report/live-updates.js";
import { CSV_HEADER, entryInCsv } from "../../messages/audit.js";
import { eventSchema } from "../../model/event.js";
import { insightsSchema, periodSchema } from "../../model/insights/insights.js";
import type { ApiEnv } from "./access.js";
import { eventId, params, REPOSITORY, replies, SERVICE } from "./shapes.js";

const MOST_ENTRIES = 500;
/** A write is how a client that has vanished is found out. */
const PING_AFTER_QUIET = 15;
/** A connection that takes no byte for this long is closed. */
const STALLED_MS = 60_000;

const list = createRoute({
  method: "get",
  path: `${REPOSITORY}/audit`,
  operationId: "listAudit",
  summary: "List landings, requests, acceptances, holds, pauses and settings changes, newest first",
  request: {
    params,
    query: z.object({
      before: eventId.optional().describe("The `next` of the page before"),
      limit: z.coerce.number().int().min(1).max(MOST_ENTRIES).default(AUDIT_PAGE),
    }),
  },
  responses: replies({ entries: z.array(eventSchema), next: z.int().nullable() }, "One page"),
});

const insights = createRoute({
  method: "get",
  path: `${REPOSITORY}/insights`,
  operationId: "getInsights",
  summary: "Get the landings, waits, blocks, conflicts and runs of CI over the last day, week or month",
  request: { params, query: z.object({ period: periodSchema.default("week") }) },
  responses: replies({ insights: insightsSchema }, "The figures"),
});

const STREAMS = [
  { path: "/audit.csv", operationId: "exportAudit", summary: "Export the whole audit log", type: "text/csv" },
  {
    path: "/events",
    operationId: "followEvents",
    summary: "Follow the repository: `event` for each event, and `changed` whenever its cards may look different",
    type: "text/event-stream",
  },
];

export function historyRoutes(api: OpenAPIHono<ApiEnv>): void {
  api.openapi(list, async (c) => {
    const { before, limit } = c.req.valid("query");
    return c.json({ ...SERVICE, ...(await auditPage(c.var.context, before, limit)) }, 200);
  });

  api.openapi(insights, async (c) =>
    c.json({ ...SERVICE, insights: await readInsights(c.var.context, c.req.valid("query").period) }, 200),
  );

  for (const { path, type, ...about } of STREAMS) {
    const responses = {
      ...replies({}, ""),
      200: { description: about.summary, content: { [type]: { schema: z.string() } } },
    };
    const route = { method: "get", path: REPOSITORY + path, ...about, request: { params }, responses } as const;
    api.openAPIRegistry.registerPath(route);
  }

  api.get("/repos/:owner/:repo/audit.csv", (c) => {
    c.env.outgoing.setTimeout(STALLED_MS);
    // A failure breaks the download off, so that a part of the log never passes for the whole.
    return c.body(ReadableStream.from(auditInCsv(c.var.context)), 200, {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": 'attachment; filename="audit.csv"',
    });
  });

  api.get("/repos/:owner/:repo/events", (c) => {
    const { context, isStillAllowed } = c.var;
    // Or a proxy would hold the events back.
    c.header("x-accel-buffering", "no");
    if (c.req.method === "HEAD") return c.body(null);
    c.env.outgoing.setTimeout(STALLED_MS);
    return streamSSE(c, async (client) => {
      let quiet = 0;
      try {
        for await (const news of liveUpdates(context, eventId.safeParse(c.req.header("last-event-id")).data)) {
          if (client.aborted) return;
          if (news === "changed") await client.writeSSE({ event: "changed", data: "{}" });
          else if (news !== "quiet")
            await client.writeSSE({ event: "event", id: String(news.id), data: JSON.stringify(news) });
          else if (!(await isStillAllowed())) return;
          else if (++quiet % PING_AFTER_QUIET === 0) await client.write(":\n\n");
        }
      } catch (err) {
        // The client connects again, and goes on from its last event.
        if (!client.aborted) context.log.error({ err }, "An event stream failed");
      }
    });
  });
}

async function* auditInCsv(context: RepositoryContext): AsyncGenerator<Uint8Array> {
  yield Buffer.from(CSV_HEADER);
  for (let before: number | null | undefined; before !== null; ) {
    const { entries, next } = await auditPage(context, before, MOST_ENTRIES);
    yield Buffer.from(entries.map(entryInCsv).join(""));
    before = next;
  }
}
