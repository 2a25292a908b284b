import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { pathToFileURL } from "node:url";
import type { Sandbox } from "../sandbox/sandbox.js";
import { startPostgres, startRedis } from "../scaled/servers.js";
import { Member } from "./member.js";
import type { Setup } from "./schedule.js";

export const LEASE_MS = 3000;
const SWEEP_SECONDS = 20;

/** The processes of one set-up. On the embedded one, the only web process is also the only worker. */
export interface Fleet {
  members: Member[];
  webs: Member[];
  workers: Member[];
  databaseUrl: string;
  postgres?: Awaited<ReturnType<typeof startPostgres>>;
  redis?: Awaited<ReturnType<typeof startRedis>>;
}

export interface FleetOptions {
  setup: Setup;
  folder: string;
  bin?: string;
  /** With no faults to recover from, the lease and the sweep keep their defaults. */
  isCalm: boolean;
  sweepSeconds?: number;
  /** Takes what stops each thing that has started. */
  onEnd(stop: () => unknown): void;
}

export async function startFleet(sandbox: Sandbox, options: FleetOptions): Promise<Fleet> {
  const { setup, folder, bin, isCalm, sweepSeconds, onEnd } = options;
  const webs: Member[] = [];
  const balancer = await startBalancer(webs);
  onEnd(() => balancer.close());
  const url = `http://127.0.0.1:${(balancer.address() as AddressInfo).port}`;
  sandbox.webhooks.url = `${url}/api/github/webhooks`;

  const servers = setup === "scaled" ? await startServers(onEnd) : undefined;
  const env = {
    ...{ ...sandbox.env, ...servers?.env },
    HOST: "127.0.0.1",
    GUARD_PUBLIC_URL: url,
    GUARD_WRITE_INTERVAL_MS: "0",
    ...(!isCalm && { GUARD_LEASE_SECONDS: String(LEASE_MS / 1000), GUARD_SWEEP_SECONDS: String(SWEEP_SECONDS) }),
    ...(sweepSeconds && { GUARD_SWEEP_SECONDS: String(sweepSeconds) }),
  };
  function member(name: string, role: "all" | "web" | "worker"): Member {
    const options = { bin, role, env: { ...env, GUARD_DATA_DIR: join(folder, name) } };
    return new Member(name, options, join(folder, `${name}.log`));
  }
  const workers = servers ? [member("worker-1", "worker"), member("worker-2", "worker")] : [member("service", "all")];
  webs.push(...(servers ? [member("web-1", "web"), member("web-2", "web")] : workers));
  const members = [...new Set([...webs, ...workers])];
  onEnd(() => Promise.all(members.map((one) => one.stop())));
  await Promise.all(members.map((one) => one.start()));

  const databaseUrl = servers?.env.DATABASE_URL ?? pathToFileURL(join(folder, "service", "guard.db")).href;
  return { members, webs, workers, databaseUrl, postgres: servers?.postgres, redis: servers?.redis };
}

async function startServers(onEnd: FleetOptions["onEnd"]) {
  const postgres = await startPostgres();
  onEnd(() => postgres.stop());
  const redis = await startRedis();
  onEnd(() => redis.stop());
  return { postgres, redis, env: { DATABASE_URL: await postgres.newDatabase(), REDIS_URL: redis.url } };
}

/** Hands connections to the web processes by turns. A webhook whose turn falls on one that is down is lost. */
async function startBalancer(webs: Member[]): Promise<Server> {
  let turn = 0;
  const server = createServer((client) => {
    const { port } = webs[turn++ % webs.length] ?? {};
    if (port === undefined) client.destroy();
    else pipeline(client, connect(port, "127.0.0.1"), client, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}
