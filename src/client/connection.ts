// The service's JSON API, for the repository that a remote names.
import type { z } from "zod";
import { tokenFromGh } from "../git/gh-token.js";
import * as say from "../messages/client.js";
import { errorText } from "../model/redact.js";
import { kindOfStatus, Rejection } from "../model/rejection.js";
import { UserError } from "../model/user-error.js";

const DEADLINE_MS = 30_000;

export type Call = <Reply>(reply: z.ZodType<Reply>, method: string, path: string, body?: object) => Promise<Reply>;

export async function connect(env: NodeJS.ProcessEnv, remoteUrl: string): Promise<Call> {
  const service = env.GUARD_URL?.trim().replace(/\/+$/, "") ?? "";
  if (!/^https?:\/\//i.test(service) || !URL.canParse(service)) throw new UserError(say.badServiceUrl(service));
  const [, owner, repo] = /([\w.-]+)\/([\w.-]+?)(?:\.git)?\/*$/.exec(remoteUrl) ?? [];
  if (!owner || !repo) throw new UserError(say.noRepositoryIn(remoteUrl));
  const token = env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim() || (await tokenFromGh(env));
  if (!token) throw new UserError(say.NO_TOKEN);
  if (!/^[!-~]+$/.test(token)) throw new UserError(say.ODD_TOKEN);

  return async (reply, method, path, body) => {
    const response = await fetch(`${service}/api/v1/repos/${owner}/${repo}${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      // The token is for this address alone.
      redirect: "error",
      signal: AbortSignal.timeout(DEADLINE_MS),
    }).catch((error: Error) => {
      throw new UserError(say.unreachable(service, errorText(error.cause ?? error)));
    });
    const json = (await response.json().catch(() => ({}))) as { error?: unknown };
    const kind = kindOfStatus(response.status);
    if (kind && typeof json.error === "string") throw new Rejection(kind, json.error);
    const parsed = reply.safeParse(json);
    if (!parsed.success) throw new UserError(say.oddReply(service, response.status, json.error));
    return parsed.data;
  };
}
