import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Command } from "commander";
import PQueue from "p-queue";
import { openStore } from "../src/store/store.js";
import { type Delivery, type Sandbox, startSandbox } from "../test/sandbox/sandbox.js";
import { serviceEnv, startServiceProcess } from "../test/sandbox/service-process.js";
import { openPulls } from "./busy-repository.js";
import { cpuSeconds, quantile } from "./cost.js";
import { inScratchFolder } from "./scratch-folder.js";

const BARE_PROBOT = fileURLToPath(new URL("bare-probot.ts", import.meta.url));
const WARM_UP = 200;
const POLL_MS = 500;

interface Options {
  count: number;
  atOnce: number;
  cards: number;
}

interface Burst {
  lost: number;
  "median ms": number;
  "p99 ms": number;
  "a second": number;
  "CPU ms each": number;
}

export function addBurst(program: Command): void {
  program
    .command("burst")
    .description("send a burst of signed webhooks to `serve`, and to a bare Probot handler that inserts one row")
    .option("--count <n>", "how many webhooks", Number, 5000)
    .option("--at-once <n>", "how many are in flight", Number, 50)
    .option("--cards <n>", "how many open pull requests they are about", Number, 20)
    .action((options: Options) => inScratchFolder((folder) => compare(folder, options)));
}

async function compare(folder: string, options: Options): Promise<void> {
  const sandbox = await startSandbox();
  try {
    await openPulls(sandbox, join(folder, "clone"), options.cards);
    const bare = await burstAt("bare", sandbox, join(folder, "bare"), options);
    const guard = await burstAt("guard", sandbox, join(folder, "guard"), options);
    console.table({ "bare Probot": bare, Guard: guard });
    console.log(`The Guard's p99 is ${(guard["p99 ms"] / bare["p99 ms"]).toFixed(2)} times the bare handler's.`);
    if (guard.lost > 0) process.exitCode = 1;
  } finally {
    await sandbox.close();
  }
}

/** Each webhook tells of a push, which both sides store as a row of its own. The Guard's jobs run meanwhile. */
async function burstAt(side: "bare" | "guard", sandbox: Sandbox, folder: string, options: Options): Promise<Burst> {
  const { count, atOnce, cards } = options;
  await mkdir(folder);
  const DATABASE_URL = pathToFileURL(join(folder, "guard.db")).href;
  const env = { ...(await serviceEnv(sandbox, folder)), DATABASE_URL, GUARD_SWEEP_SECONDS: "86400" };
  const service = await startServiceProcess(
    side === "guard" ? { env } : { env: { ...env, NODE_OPTIONS: "--import tsx" }, bin: BARE_PROBOT },
  );
  const store = await openStore(DATABASE_URL);
  const { db } = store;
  const hasCaughtUp = async (): Promise<boolean> =>
    side === "bare" ||
    ((await db.hint.count()) === 0 && (await db.card.count({ where: { reported: true } })) === cards);
  try {
    await send(sandbox, WARM_UP, atOnce);
    while (!(await hasCaughtUp())) await sleep(POLL_MS);
    const [start, cpu] = [performance.now(), cpuSeconds(service.pid)];
    const times = await send(sandbox, count, atOnce);
    const seconds = (performance.now() - start) / 1000;
    return {
      "CPU ms each": Number((((cpuSeconds(service.pid) - cpu) * 1000) / count).toFixed(1)),
      lost: WARM_UP + count - (await db.push.count()),
      "median ms": Math.round(quantile(times, 0.5)),
      "p99 ms": Math.round(quantile(times, 0.99)),
      "a second": Math.round(count / seconds),
    };
  } finally {
    await service.kill();
    await store.close();
  }
}

/** Answers with how long each one took to be answered, in milliseconds. */
function send({ webhooks }: Sandbox, count: number, atOnce: number): Promise<number[]> {
  const opened = webhooks.deliveries.filter(({ payload }) => payload.action === "opened");
  async function push(number: number): Promise<number> {
    const { event, payload } = opened[number % opened.length] as Delivery;
    const { base, head } = payload.pull_request;
    const start = performance.now();
    await webhooks.send({
      id: randomUUID(),
      event,
      payload: { ...payload, action: "synchronize", before: base.sha, after: head.sha },
    });
    return performance.now() - start;
  }
  return new PQueue({ concurrency: atOnce }).addAll(Array.from({ length: count }, (_, number) => () => push(number)));
}
