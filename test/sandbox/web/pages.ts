// The pages of GitHub's own site that a browser passes through: sign-in, a new App, and its installation.
import { randomBytes } from "node:crypto";
import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { z } from "zod";
import { ApiError, found } from "../http/api-error.js";
import { findAccount } from "../state/accounts.js";
import { install } from "../state/installations.js";
import type { Hub } from "../state/model.js";

const CODE_LIFE_MS = 10 * 60_000;
const MANIFEST_LIFE_MS = 60 * 60_000;

type Visit = Context<{ Bindings: { hub: Hub } }>;

const manifestSchema = z.object({
  name: z.string().max(34),
  url: z.url(),
  hook_attributes: z.object({ url: z.url(), active: z.boolean().default(true) }),
  redirect_url: z.url(),
  callback_urls: z.array(z.url()).default([]),
  setup_url: z.url().optional(),
  default_permissions: z.record(z.string(), z.enum(["read", "write"])),
  default_events: z.array(z.string()),
});

export const pages = new Hono<{ Bindings: { hub: Hub } }>();

// There are no passwords here, so the page asks who to be.
pages.get("/login/oauth/authorize", (c) => {
  callbackOf(c);
  const people = [...c.env.hub.accounts.values()].filter(({ type }) => type === "User");
  return page(
    c,
    "Sign in as",
    html`${people.map(({ login }) => html`<p><button name="login" value="${login}">${login}</button></p>`)}`,
  );
});

pages.post("/login/oauth/authorize", async (c) => {
  const { hub } = c.env;
  const redirectUri = callbackOf(c);
  const account = found(findAccount(hub, String((await c.req.parseBody()).login)));
  const code = randomBytes(10).toString("hex");
  hub.oauth.codes.set(code, { account, redirectUri, expiresAt: Date.now() + CODE_LIFE_MS });
  return backTo(c, redirectUri, { code });
});

pages.on("POST", ["/settings/apps/new", "/organizations/:org/settings/apps/new"], async (c) => {
  const { hub } = c.env;
  const { manifest: text, confirmed } = await c.req.parseBody();
  const { data: manifest, error } = manifestSchema.safeParse(JSON.parse(String(text)));
  if (!manifest) throw new ApiError(422, `Invalid GitHub App configuration: ${error.message}`);
  const hook = manifest.hook_attributes;
  if (["localhost", "127.0.0.1"].includes(new URL(hook.url).hostname))
    throw new ApiError(422, "Hook url is not supported because it isn't reachable over the public Internet");
  if (!confirmed) {
    const fields = html`<input type="hidden" name="manifest" value="${text}"><button name="confirmed" value="yes">Create GitHub App</button>`;
    return page(c, `Create ${manifest.name}`, fields);
  }

  // The sandbox has one App, which becomes this one. It can reach no public address, so its webhook is off.
  const permissions = { metadata: "read" as const, ...manifest.default_permissions };
  Object.assign(hub.app, { name: manifest.name, permissions, events: manifest.default_events });
  Object.assign(hub.oauth, { callbackUrls: manifest.callback_urls, setupUrl: manifest.setup_url });
  hub.webhooks.url = undefined;
  const code = randomBytes(20).toString("hex");
  hub.oauth.manifests.set(code, { hasWebhook: hook.active, expiresAt: Date.now() + MANIFEST_LIFE_MS });
  return backTo(c, manifest.redirect_url, { code });
});

const INSTALL = ["/apps/:slug/installations/new", "/github-apps/:slug/installations/new"];

pages.on("GET", INSTALL, (c) => {
  const names = [...c.env.hub.repositories.values()].map(({ fullName }) => fullName);
  return page(
    c,
    "Install on",
    html`${names.map((name) => html`<p><button name="repository" value="${name}">${name}</button></p>`)}`,
  );
});

pages.on("POST", INSTALL, async (c) => {
  const { hub } = c.env;
  const repository = found(hub.repositories.get(String((await c.req.parseBody()).repository).toLowerCase()));
  install(hub, repository);
  const { id } = found(hub.installations.find(({ account }) => account === repository.owner));
  const query = { installation_id: String(id), setup_action: "install" };
  return hub.oauth.setupUrl ? backTo(c, hub.oauth.setupUrl, query) : c.text("Installed.");
});

pages.onError((error) => {
  if (error instanceof ApiError) return error.toResponse();
  throw error;
});

/** It has to be one of the App's, exactly. Only a loopback address may differ in its port. */
function callbackOf(c: Visit): string {
  const { clientId, callbackUrls } = c.env.hub.oauth;
  const { client_id, redirect_uri = callbackUrls[0] ?? "" } = c.req.query();
  const portless = (url: string) => url.replace(/^(http:\/\/127\.0\.0\.1):\d+/, "$1");
  if (client_id !== clientId) throw new ApiError(404, "Not Found");
  if (!callbackUrls.some((url) => portless(url) === portless(redirect_uri)))
    throw new ApiError(400, "The redirect_uri is not associated with this application.");
  return redirect_uri;
}

function backTo(c: Visit, url: string, query: Record<string, string>): Response {
  const state = c.req.query("state");
  return c.redirect(`${url}?${new URLSearchParams({ ...query, ...(state && { state }) })}`);
}

function page(c: Visit, title: string, fields: unknown) {
  return c.html(
    html`<!doctype html><html lang="en"><title>GitHub stand-in</title><h1>${title}</h1><form method="post">${fields}</form></html>`,
  );
}
