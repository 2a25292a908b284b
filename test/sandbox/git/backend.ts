import { spawn } from "node:child_process";
import { PassThrough, Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import type { Repository } from "../state/model.js";
import { FLUSH, packet } from "./packets.js";
import { gitEnvironment } from "./run-git.js";

export type Service = "git-upload-pack" | "git-receive-pack";

export interface BackendCall {
  request: Request;
  repository: Repository;
  service: Service;
  login: string;
  body: AsyncIterable<Uint8Array> | null;
  /** Refs that this push must leave alone. */
  frozen?: string[];
}

/** Version 2 of the protocol opens with capabilities alone, and every repository here has the same. */
let capabilities: Buffer | undefined;

/** Answers `info/refs`. */
export async function advertise(call: BackendCall): Promise<Response> {
  const { request, service } = call;
  const headers = headersOf(service, "advertisement");
  const read = async () => Buffer.concat(await start(call, "--advertise-refs").toArray());
  if (service === "git-receive-pack" || request.headers.get("git-protocol") !== "version=2")
    return new Response(Buffer.concat([packet(`# service=${service}\n`), FLUSH, await read()]), { headers });
  if (!capabilities?.length) capabilities = await read();
  return new Response(capabilities, { headers });
}

/** Runs git's own `upload-pack` or `receive-pack`. The response's body ends when the program does. */
export function runBackend(call: BackendCall): Response {
  return new Response(ReadableStream.from(start(call)), { headers: headersOf(call.service, "result") });
}

function start({ request, repository, service, login, body, frozen = [] }: BackendCall, ...flags: string[]): Readable {
  const env = gitEnvironment({
    GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
    // The reflog names the pusher.
    GIT_COMMITTER_NAME: login,
    GIT_COMMITTER_EMAIL: `${login}@http.127.0.0.1`,
  });
  const hidden = frozen.flatMap((ref) => ["-c", `receive.hideRefs=${ref}`]);
  const args = [...hidden, service.slice("git-".length), "--stateless-rpc", ...flags, repository.gitDir];
  const child = spawn("git", args, { env, stdio: ["pipe", "pipe", "ignore"] });
  child.on("error", (error) => child.stdout.destroy(error));
  const unzip = request.headers.get("content-encoding") ? [createGunzip()] : [];
  // Git may stop reading early, or the client may hang up. Either way its answer says what happened.
  pipeline([Readable.from(body ?? []), ...unzip, child.stdin]).catch(() => {});
  // Node throws away the output of a process that exits before anyone reads it, and the server may be slow to.
  const output = new PassThrough();
  pipeline(child.stdout, output).catch(() => {});
  return output;
}

function headersOf(service: Service, kind: "advertisement" | "result"): Record<string, string> {
  return {
    "Content-Type": `application/x-${service}-${kind}`,
    "Cache-Control": "no-cache, max-age=0, must-revalidate",
  };
}
