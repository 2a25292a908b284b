import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createNodeMiddleware, Probot } from "probot";
import { expect, onTestFinished } from "vitest";
import { ACME, payloads, test } from "./fixture.js";
import type { Sandbox } from "./sandbox.js";

/** Serves a Probot app that answers each new pull request with a comment. */
async function serveProbot({ env, webhooks }: Sandbox, secret: string): Promise<void> {
  const credentials = { appId: env.APP_ID, privateKey: env.PRIVATE_KEY, secret };
  const probot = new Probot({ ...credentials, baseUrl: env.GITHUB_API_URL, logLevel: "fatal" });
  const middleware = await createNodeMiddleware(
    (app) => {
      app.on("pull_request.opened", (context) =>
        context.octokit.rest.issues.createComment(context.issue({ body: "Hi" })),
      );
    },
    { probot },
  );
  const server = createServer((request, response) => void middleware(request, response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  webhooks.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/github/webhooks`;
}

test("Probot accepts a delivery, and hears of its own answer", async ({ sandbox, clone }) => {
  await serveProbot(sandbox, sandbox.env.WEBHOOK_SECRET);

  await clone.propose("topic");
  await sandbox.webhooks.idle();

  expect(sandbox.webhooks.deliveries.slice(-2)).toMatchObject([
    { event: "pull_request", status: 200 },
    { event: "issue_comment", status: 200, payload: { sender: { login: "integration-guard[bot]" } } },
  ]);
});

test("a paused delivery waits to be sent, and fails under another secret", async ({ sandbox, clone }) => {
  await serveProbot(sandbox, "another secret");
  sandbox.webhooks.paused = true;
  await clone.propose("topic");
  await sandbox.webhooks.idle();
  const opened = sandbox.webhooks.deliveries.slice(-1);

  expect(opened.map(({ status }) => status)).toEqual([undefined]);
  expect(await Promise.all(opened.map((delivery) => sandbox.webhooks.send(delivery)))).toEqual([400]);
});

test("nothing is sent where the App is absent or unsubscribed", async ({ sandbox, clone }) => {
  await sandbox.createRepository("acme/other", { installed: false });
  await clone.git("push", sandbox.cloneUrl("acme/other", sandbox.admin), "main");

  sandbox.unsubscribe("repository");
  await sandbox.deleteRepository("acme/app");

  expect(payloads(sandbox, "push").map(({ repository }) => repository.full_name)).toEqual(["acme/app"]);
  expect(payloads(sandbox, "repository")).toEqual([]);
});

test("an interceptor answers one request in the sandbox's place", async ({ sandbox, github }) => {
  void sandbox.intercept(
    ({ method, path, login }) => method === "POST" && path === "/repos/acme/app/labels" && login === "admin",
    () => new Response("Bad gateway", { status: 502 }),
  );

  await expect(github.issues.createLabel({ ...ACME, name: "bug" })).rejects.toMatchObject({ status: 502 });

  expect((await github.issues.createLabel({ ...ACME, name: "bug" })).status).toBe(201);
});
