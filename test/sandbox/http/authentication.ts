import { verify } from "node:crypto";
import { z } from "zod";
import type { Account, App, Hub, InstallationToken } from "../state/model.js";
import { ApiError } from "./api-error.js";

export type Caller =
  | { kind: "user"; account: Account }
  | { kind: "app"; account: Account; app: App }
  | { kind: "installation"; account: Account; app: App; token: InstallationToken };

export const SUSPENDED = "This installation has been suspended";

const jwtPart = z.record(z.string(), z.unknown());

export function authenticate(hub: Hub, request: Request): Caller {
  const [scheme = "", value] = (request.headers.get("authorization") ?? "").split(/ +/);
  if (!value) throw new ApiError(401, "Requires authentication");
  const kind = scheme.toLowerCase();
  if (kind === "basic")
    return callerWith(
      hub,
      Buffer.from(value, "base64")
        .toString()
        .replace(/^[^:]*:/, ""),
    );
  if (kind === "bearer" && value.startsWith("eyJ")) return appWith(hub, value);
  if (kind === "bearer" || kind === "token") return callerWith(hub, value);
  throw new ApiError(401, "Bad credentials");
}

/** Like `authenticate`, for where missing or bad credentials are no error. */
export function identify(hub: Hub, request: Request): Caller | undefined {
  try {
    return authenticate(hub, request);
  } catch (error) {
    if (error instanceof ApiError) return undefined;
    throw error;
  }
}

function callerWith(hub: Hub, secret: string): Caller {
  const token = hub.installationTokens.get(secret);
  if (token && Date.now() < Date.parse(token.expiresAt) && hub.installations.includes(token.installation)) {
    return { kind: "installation", account: hub.app.bot, app: hub.app, token };
  }
  const grant = hub.oauth.userTokens.get(secret);
  if (grant && Date.now() < grant.expiresAt) return { kind: "user", account: grant.account };
  const account = [...hub.accounts.values()].find((candidate) => candidate.token === secret);
  if (!account) throw new ApiError(401, "Bad credentials");
  return { kind: "user", account };
}

/** The wording matters: Octokit matches it to correct for a skewed clock. */
function appWith(hub: Hub, jwt: string): Caller {
  const [header = "", payload = "", signature = ""] = jwt.split(".");
  const signed = verify("sha256", Buffer.from(`${header}.${payload}`), hub.appKey, Buffer.from(signature, "base64url"));
  const claims = decode(payload);
  if (!signed || !claims || decode(header)?.alg !== "RS256" || String(claims.iss) !== String(hub.app.id)) {
    throw new ApiError(401, "A JSON web token could not be decoded");
  }
  const now = Date.now() / 1000;
  const { iat, exp } = claims;
  if (typeof iat !== "number" || !Number.isInteger(iat) || iat > now) {
    const message = "'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued";
    throw new ApiError(401, message);
  }
  if (typeof exp !== "number" || exp <= now) {
    throw new ApiError(
      401,
      "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires",
    );
  }
  if (exp > now + 600) throw new ApiError(401, "'Expiration time' claim ('exp') is too far in the future");
  return { kind: "app", account: hub.app.bot, app: hub.app };
}

function decode(part: string): Record<string, unknown> | undefined {
  try {
    return jwtPart.parse(JSON.parse(Buffer.from(part, "base64url").toString()));
  } catch {
    return undefined;
  }
}
