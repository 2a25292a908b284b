// Some git commands answer one request after another. Starting a process costs more than most answers do, so the
// process is kept for the next request.
import type { ChildProcessWithoutNullStreams as Child } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { statSync } from "node:fs";
import type { Socket } from "node:net";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { type GitDir, startGit } from "./git-dir.js";
import { DEADLINE_MS, GitError, OUTPUT_LIMIT_BYTES } from "./run.js";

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
  queue: PQueue;
  child?: Child;
}

const batches = new LRUCache<string, Batch>({
  max: 32,
  ttl: LIFETIME_MS,
  ttlAutopurge: true,
  dispose: (batch) => void batch.queue.add(() => batch.child?.stdin.end()),
});

/** The answer, without its ending. A request that makes git exit fails alone: the next one starts it again. */
export function askBatch(dir: GitDir, request: BatchRequest): Promise<Buffer> {
  // The inode tells a clone that was made anew from the one that the process knows.
  const key = JSON.stringify([dir, statSync(dir.path, { throwIfNoEntry: false })?.ino, request.args, request.env]);
  const batch = batches.get(key) ?? { queue: new PQueue({ concurrency: 1 }) };
  batches.set(key, batch, { noUpdateTTL: true });
  return batch.queue.add(async () => {
    const kept = batch.child;
    if (kept && isRunning(kept)) {
      try {
        return await answerOf(kept, request);
      } catch (error) {
        // Ctrl-C ends an idle git too, and we may hear of that only after asking.
        if (kept.killed || kept.signalCode === null) throw error;
      }
    }
    batch.child = await start(dir, request);
    return answerOf(batch.child, request);
  });
}

function isRunning({ exitCode, signalCode, killed }: Child): boolean {
  return exitCode === null && signalCode === null && !killed;
}

async function start(dir: GitDir, { args, env }: BatchRequest): Promise<Child> {
  const child = startGit(dir, args, env);
  await once(child, "spawn").catch(({ message }: Error) => {
    throw GitError.of(args, message);
  });
  // If git stops reading, its exit says why.
  child.stdin.on("error", () => {});
  // An idle process must not keep a command from ending. During a request, the deadline's timer does that.
  for (const handle of [child, ...child.stdio]) (handle as Socket).unref();
  return child;
}

function answerOf(child: Child, { args, input, ending }: BatchRequest): Promise<Buffer> {
  const { stdin, stdout, stderr } = child;
  const chunks: Buffer[] = [];
  let [size, tail, complaint] = [0, "", ""];
  let deadline: NodeJS.Timeout;
  return new Promise<Buffer>((resolve, reject) => {
    function stop(reason: string): void {
      child.kill();
      reject(GitError.of(args, reason));
    }
    deadline = setTimeout(stop, DEADLINE_MS, `no answer within ${DEADLINE_MS / 1000} s`);
    child.on("close", (code, signal) => reject(GitError.of(args, complaint || `it ended with ${signal ?? code}`)));
    stderr.on("data", (chunk: Buffer) => (complaint += chunk));
    stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      tail = (tail + chunk.subarray(-ending.length).toString("latin1")).slice(-ending.length);
      if (size > OUTPUT_LIMIT_BYTES) stop(`its answer is over ${OUTPUT_LIMIT_BYTES} bytes long`);
      else if (tail === ending) resolve(Buffer.concat(chunks, size - ending.length));
    });
    stdin.write(input);
  }).finally(() => {
    clearTimeout(deadline);
    child.removeAllListeners("close");
    for (const stream of [stdout, stderr]) stream.removeAllListeners("data");
  });
}
