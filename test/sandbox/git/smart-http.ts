import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { allows, NEEDS } from "../http/access.js";
import { identify, SUSPENDED } from "../http/authentication.js";
import type { Actor, Hub } from "../state/model.js";
import { recordPush } from "../state/pushes.js";
import { findRepository } from "../state/repositories.js";
import { advertise, type BackendCall, runBackend } from "./backend.js";
import { reword, screenPush } from "./screen-push.js";

const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

export function isGitPath(path: string): boolean {
  return GIT_PATH.test(path);
}

/** Before a large push git posts a bare flush packet, only to learn whether its credentials pass. */
export function isPushProbe(request: Request): boolean {
  return request.url.endsWith("/git-receive-pack") && request.headers.get("content-length") === "4";
}

export async function serveGit(hub: Hub, request: Request): Promise<Response> {
  const url = new URL(request.url);
  const [, fullName = "", endpoint = ""] = GIT_PATH.exec(url.pathname) ?? [];
  const caller = /^basic /i.test(request.headers.get("authorization") ?? "") ? identify(hub, request) : undefined;
  if (!caller || caller.kind === "app") {
    return refuse(401, "Invalid username or token.", { "WWW-Authenticate": 'Basic realm="GitHub"' });
  }
  const repository = findRepository(hub, fullName) ?? hub.formerNames.get(fullName.toLowerCase());
  if (!repository || !allows(hub, caller, repository, NEEDS.metadata)) return refuse(404, "Repository not found.");
  if (caller.kind === "installation" && caller.token.installation.suspendedAt) return refuse(403, SUSPENDED);
  const service = endpoint === "info/refs" ? url.searchParams.get("service") : endpoint;
  if (service !== "git-upload-pack" && service !== "git-receive-pack")
    return refuse(403, "Only the smart HTTP protocol is served.");
  if (!allows(hub, caller, repository, service === "git-receive-pack" ? NEEDS.writeContents : NEEDS.readContents)) {
    return refuse(403, "Write access to repository not granted.");
  }
  if (service === "git-receive-pack" && repository.settings.archived) {
    return refuse(403, "This repository was archived so it is read-only.");
  }
  const call: BackendCall = { request, repository, service, login: caller.account.login, body: request.body };
  if (endpoint === "info/refs") return advertise(call);
  return endpoint === "git-receive-pack" ? receivePush(hub, call, caller) : runBackend(call);
}

/** Pushes take turns, so whatever changed in the refs is this pusher's doing. */
async function receivePush(hub: Hub, call: BackendCall, pusher: Actor): Promise<Response> {
  // The upload goes to disk first, so that a stalled client holds up nobody else.
  const upload = join(hub.folder, `upload-${randomUUID()}`);
  try {
    await writeFile(upload, call.body ?? "");
    return await call.repository.refQueue.add(async () => {
      const screening = await screenPush(hub, call, upload, pusher);
      const frozen = [...(screening?.declined.keys() ?? [])];
      const response = runBackend({ ...call, body: createReadStream(upload), frozen });
      const report = Buffer.from(await response.arrayBuffer());
      await recordPush(hub, call.repository, pusher);
      return new Response(screening ? reword(report, screening) : report, response);
    });
  } finally {
    await rm(upload, { force: true });
  }
}

function refuse(status: number, message: string, headers = {}): Response {
  return new Response(`${message}\n`, { status, headers: { "Content-Type": "text/plain", ...headers } });
}
