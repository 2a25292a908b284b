import { z } from "zod";
import { addSigningKey } from "../git/signatures.js";
import { notForIntegrations } from "../http/access.js";
import { ApiError, found, validationFailed } from "../http/api-error.js";
import { createAccount, findAccount } from "../state/accounts.js";
import type { Hub } from "../state/model.js";
import { nextRecordId, timestamp } from "../state/stamps.js";
import { accountView, profileView, TIMES } from "../views/owners.js";
import { type Call, type Routes, readBody } from "./call.js";

const newUser = z.object({ login: z.string().regex(/^[a-z\d][a-z\d-]{0,38}$/i), email: z.string().optional() });
const signingKey = z.object({
  key: z
    .string()
    .trim()
    .regex(/^[\w@.-]+ [\w+/=]+( .*)?$/),
  title: z.string().default(""),
});
const newAuthorization = z.object({ scopes: z.array(z.string()).default([]) });

export function userRoutes(api: Routes): void {
  api.get("/user", (c) => {
    const { hub, caller } = c.env;
    if (caller.kind !== "user") throw notForIntegrations();
    return c.json(profileView(hub, caller.account));
  });

  api.post("/user/ssh_signing_keys", async (c) => {
    const { hub, caller } = c.env;
    if (caller.kind !== "user") throw notForIntegrations();
    const { key, title } = await readBody(c, signingKey);
    await addSigningKey(hub, caller.account, key);
    return c.json({ id: nextRecordId(), key, title, created_at: timestamp() }, 201);
  });

  api.get("/users/:login", (c) => {
    const { hub, caller } = c.env;
    if (caller.kind === "app") throw new ApiError(401, "Bad credentials");
    return c.json(profileView(hub, found(findAccount(hub, c.req.param("login")))));
  });

  api.post("/admin/users", async (c) => {
    const hub = requireSiteAdmin(c);
    const { login, email } = await readBody(c, newUser);
    if (findAccount(hub, login)) throw validationFailed({ resource: "User", field: "login", code: "already_exists" });
    return c.json(accountView(hub, Object.assign(createAccount(hub, login, "User"), { email })), 201);
  });

  api.post("/admin/users/:login/authorizations", async (c) => {
    const hub = requireSiteAdmin(c);
    const account = found(findAccount(hub, c.req.param("login")));
    const { scopes } = await readBody(c, newAuthorization);
    const { id, token } = account;
    const app = { name: "GitHub Site Administrator", url: hub.url, client_id: "0".repeat(20) };
    const blanks = { hashed_token: null, note: null, note_url: null, fingerprint: null, expires_at: null, ...TIMES };
    const about = { url: `${hub.url}/authorizations/${id}`, token_last_eight: token.slice(-8), app, ...blanks };
    return c.json({ id, token, scopes, user: accountView(hub, account), ...about }, 201);
  });
}

/** Enterprise Server hides these routes from everyone else. */
function requireSiteAdmin(c: Call): Hub {
  if (c.env.caller.account !== c.env.hub.admin) throw new ApiError(404, "Not Found");
  return c.env.hub;
}
