import { spawn } from "node:child_process";
import { pipeline } from "node:stream/promises";
import type { Repository } from "../state/model.js";
import { gitEnvironment } from "./run-git.js";

export interface BackendCall {
  request: Request;
  repository: Repository;
  /** `info/refs`, `git-upload-pack` or `git-receive-pack`. */
  endpoint: string;
  login: string;
  body: AsyncIterable<Uint8Array> | null;
  /** Refs that this push must leave alone. */
  frozen?: string[];
}

/** Runs `git http-backend` as a CGI program. The response's body ends when the program does. */
export async function runBackend({
  request,
  repository,
  endpoint,
  login,
  body,
  frozen = [],
}: BackendCall): Promise<Response> {
  const env = gitEnvironment({
    GIT_PROJECT_ROOT: repository.gitDir,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
    PATH_INFO: `/${endpoint}`,
    QUERY_STRING: new URL(request.url).search.slice(1),
    REQUEST_METHOD: request.method,
    REMOTE_USER: login,
    REMOTE_ADDR: "127.0.0.1",
    CONTENT_TYPE: request.headers.get("content-type") ?? "",
    HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
  });
  const hidden = frozen.flatMap((ref) => ["-c", `receive.hideRefs=${ref}`]);
  const child = spawn("git", [...hidden, "http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  child.on("error", (error) => child.stdout.destroy(error));
  // Git may stop reading early, or the client may hang up. Either way its answer says what happened.
  pipeline(body ?? [], child.stdin).catch(() => {});

  const output: AsyncIterator<Buffer> = child.stdout[Symbol.asyncIterator]();
  const { headers, rest } = await readHeaders(output);
  const status = Number.parseInt(headers.get("status") ?? "200", 10);
  headers.delete("status");
  const stream = new ReadableStream<Uint8Array>({
    start: (controller) => (rest.length > 0 ? controller.enqueue(rest) : undefined),
    async pull(controller) {
      const next = await output.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void child.stdout.destroy(),
  });
  return new Response(stream, { status, headers });
}

async function readHeaders(output: AsyncIterator<Buffer>): Promise<{ headers: Headers; rest: Buffer }> {
  let received = Buffer.alloc(0);
  while (!received.includes("\r\n\r\n")) {
    const next = await output.next();
    if (next.done) throw new Error("git http-backend ended before it sent headers.");
    received = Buffer.concat([received, next.value]);
  }
  const end = received.indexOf("\r\n\r\n");
  const headers = new Headers();
  for (const line of received.toString("utf8", 0, end).split("\r\n")) {
    const colon = line.indexOf(":");
    headers.append(line.slice(0, colon), line.slice(colon + 1));
  }
  return { headers, rest: received.subarray(end + 4) };
}
