import { once } from "node:events";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { expect, onTestFinished, test } from "vitest";
import { callersOf } from "../../src/github/caller.js";

// The sandbox has no public repositories, so this answers as GitHub documents for one.
test("a bot's token for another repository can see a public one, and not write there", async () => {
  const gitHub = new Hono()
    .get("/repos/acme/app", (c) => c.json({ id: 1, name: "app", owner: { login: "acme" }, private: false }))
    .get("/user", (c) => c.json({ message: "Resource not accessible by integration" }, 403))
    .post("/graphql", (c) => c.json({ data: { viewer: { login: "github-actions[bot]", databaseId: 7 } } }))
    .get("/installation/repositories", (c) => {
      const id = c.req.header("authorization") === "token ghs_here" ? 1 : 2;
      return c.json({ total_count: 1, repositories: [{ id }] });
    });
  const server = serve({ fetch: gitHub.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const callers = callersOf(`http://127.0.0.1:${server.address().port}`);
  const repo = { owner: "acme", repo: "app" };

  expect(await callers("ghs_here", repo)).toMatchObject({ actor: { bot: true }, canPush: true });
  expect(await callers("ghs_elsewhere", repo)).toMatchObject({ actor: { bot: true }, canPush: false });
});
