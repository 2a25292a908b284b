// The calls that are made with a code or the client secret, in place of a token.
import { randomBytes } from "node:crypto";
import { Hono } from "hono";
import { ApiError, found } from "../http/api-error.js";
import { appKeyPair } from "../state/hub.js";
import type { Hub } from "../state/model.js";
import { appView } from "../views/owners.js";
import { pages } from "./pages.js";

const TOKEN_LIFE_SECONDS = 8 * 3600;
const PATHS =
  /^\/(login\/oauth|app-manifests|applications)\/|\/settings\/apps\/new$|^\/(github-)?apps\/[^/]+\/installations\/new$/;

const site = new Hono<{ Bindings: { hub: Hub } }>({ getPath: (request) => pathOf(request) });
site.route("/", pages);

// A failure is a successful response too.
site.post("/login/oauth/access_token", async (c) => {
  const { oauth } = c.env.hub;
  const { client_id, client_secret, code, redirect_uri } = await c.req.json();
  const fail = (error: string, error_description: string) =>
    c.json({ error, error_description, error_uri: c.env.hub.url });
  if (client_id !== oauth.clientId || client_secret !== oauth.clientSecret)
    return fail("incorrect_client_credentials", "The client_id and/or client_secret passed are incorrect.");
  const grant = spend(oauth.codes, code);
  if (!grant) return fail("bad_verification_code", "The code passed is incorrect or expired.");
  if (redirect_uri && redirect_uri !== grant.redirectUri)
    return fail(
      "redirect_uri_mismatch",
      "The redirect_uri MUST match the registered callback URL for this application.",
    );
  const [access_token, refresh_token] = ["ghu", "ghr"].map((kind) => `${kind}_${randomBytes(18).toString("hex")}`);
  oauth.userTokens.set(access_token, { account: grant.account, expiresAt: Date.now() + TOKEN_LIFE_SECONDS * 1000 });
  const lives = { expires_in: TOKEN_LIFE_SECONDS, refresh_token_expires_in: 15_897_600 };
  return c.json({ access_token, refresh_token, ...lives, scope: "", token_type: "bearer" });
});

site.delete("/applications/:client/token", async (c) => {
  const { clientId, clientSecret, userTokens } = c.env.hub.oauth;
  const isApp = c.req.header("authorization")?.split(" ")[1] === btoa(`${clientId}:${clientSecret}`);
  if (!isApp || !userTokens.delete((await c.req.json()).access_token)) throw new ApiError(404, "Not Found");
  return c.body(null, 204);
});

site.post("/app-manifests/:code/conversions", async (c) => {
  const { hub } = c.env;
  const { hasWebhook } = found(spend(hub.oauth.manifests, c.req.param("code")));
  const pem = (await appKeyPair()).privateKey.export({ type: "pkcs1", format: "pem" });
  const client = { client_id: hub.oauth.clientId, client_secret: hub.oauth.clientSecret };
  return c.json(
    { ...appView(hub, hub.app), ...client, pem, webhook_secret: hasWebhook ? hub.webhooks.secret : null },
    201,
  );
});

site.onError((error) => {
  if (error instanceof ApiError) return error.toResponse();
  throw error;
});

export function isSitePath(request: Request): boolean {
  return PATHS.test(pathOf(request));
}

export async function serveSite(hub: Hub, request: Request): Promise<Response> {
  return site.fetch(request, { hub });
}

function pathOf(request: Request): string {
  return new URL(request.url).pathname.replace(/^\/api\/v3(?=\/)/, "");
}

/** A code works once. */
function spend<Grant extends { expiresAt: number }>(grants: Map<string, Grant>, code: string): Grant | undefined {
  const grant = grants.get(code);
  grants.delete(code);
  return grant && Date.now() < grant.expiresAt ? grant : undefined;
}
