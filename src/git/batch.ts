// Some git commands answer one request after another. Starting a process costs more than most answers do, so the
// process is kept for the next request.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import type { Socket } from "node:net";
import { LRUCache } from "lru-cache";
import { type GitDir, startGit } from "./git-dir.js";
import { DEADLINE_MS, GitError } from "./run.js";

/** A git process remembers objects and holds packs open, so it must not serve for long. */
const LIFETIME_MS = 5000;

/** No repository holds this text, so git can be made to repeat it at the end of an answer. */
export const END_MARK = randomUUID();

export interface BatchRequest {
  args: string[];
  input: string;
  /** What git prints last in its answer. */
  ending: string;
  env?: NodeJS.ProcessEnv;
}

interface Batch {
  child: ChildProcessWithoutNullStreams;
  retiresAt: number;
}

const idle = new LRUCache<string, Batch>({
  max: 16,
  ttl: LIFETIME_MS,
  ttlAutopurge: true,
  dispose: ({ child }, _, reason) => reason === "delete" || child.stdin.end(),
});

/** The answer, without its ending. Requests that overlap each get a process, so none waits for another or fails with it. */
export async function askBatch(dir: GitDir, request: BatchRequest): Promise<Buffer> {
  // The inode tells a clone that was made anew from the one that the process knows.
  const key = JSON.stringify([dir, statSync(dir.path, { throwIfNoEntry: false })?.ino, request.args, request.env]);
  const batch = idle.get(key) ?? start(dir, request, key);
  idle.delete(key);
  const answer = await answerOf(batch.child, request);
  const ttl = Math.floor(batch.retiresAt - performance.now());
  if (ttl > 0) idle.set(key, batch, { ttl });
  else batch.child.stdin.end();
  return answer;
}

function start(dir: GitDir, { args, env }: BatchRequest, key: string): Batch {
  const child = startGit(dir, args, env);
  child.on("exit", () => idle.peek(key)?.child === child && idle.delete(key));
  // If git stops reading, its exit says why.
  child.stdin.on("error", () => {});
  // An idle process must not keep a command from ending. During a request, the deadline's timer does that.
  for (const handle of [child, ...child.stdio]) (handle as Socket).unref();
  return { child, retiresAt: performance.now() + LIFETIME_MS };
}

function answerOf(child: Batch["child"], { args, input, ending }: BatchRequest): Promise<Buffer> {
  const { stdin, stdout, stderr } = child;
  const chunks: Buffer[] = [];
  let [tail, complaint] = ["", ""];
  const deadline = setTimeout(() => {
    complaint = `no answer within ${DEADLINE_MS / 1000} s`;
    child.kill();
  }, DEADLINE_MS);
  return new Promise<Buffer>((resolve, reject) => {
    child.on("error", ({ message }) => reject(GitError.of(args, message)));
    child.on("close", (code, signal) => reject(GitError.of(args, complaint || `it ended with ${signal ?? code}`)));
    stderr.on("data", (chunk: Buffer) => (complaint += chunk));
    stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      tail = (tail + chunk.subarray(-ending.length).toString("latin1")).slice(-ending.length);
      if (tail === ending) resolve(Buffer.concat(chunks).subarray(0, -ending.length));
    });
    stdin.write(input);
  }).finally(() => {
    clearTimeout(deadline);
    child.removeAllListeners("error").removeAllListeners("close");
    for (const stream of [stdout, stderr]) stream.removeAllListeners("data");
  });
}
