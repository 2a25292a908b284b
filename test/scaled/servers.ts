// Throwaway PostgreSQL and Redis servers on free loopback ports.
import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { Redis } from "ioredis";
import pg from "pg";
import { freePort } from "../sandbox/free-port.js";

const DEBIAN = "/usr/lib/postgresql";
const folders = [
  ...(process.env.PATH ?? "").split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
];
const find = (name: string) => folders.map((folder) => join(folder, name)).find(existsSync);
const [initdb, redisServer] = [find("initdb"), find("redis-server")];

/** CI skips nothing: with no servers there, the tests fail. */
export const hasServers = (initdb !== undefined && redisServer !== undefined) || Boolean(process.env.CI);
if (!hasServers)
  console.warn("Skipping the tests that need PostgreSQL and Redis: put initdb and redis-server on PATH.");

/** PostgreSQL refuses to run as root. */
function ordinaryUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { uid, gid };
}

export async function startPostgres({ tls = false } = {}) {
  if (!initdb) throw new Error("PostgreSQL's initdb is not on PATH.");
  const user = ordinaryUser();
  const folder = await mkdtemp(join(tmpdir(), "guard-postgres-"));
  if (user.uid !== undefined) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const layout = ["--username=guard", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"];
  await promisify(execFile)(initdb, [...layout, folder], options);
  const selfSigned = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt";
  if (tls) await promisify(execFile)("openssl", selfSigned.split(" "), options);

  const port = await freePort();
  // Without fsync a commit still survives the server's death, though not the machine's.
  const settings = [
    "listen_addresses=127.0.0.1",
    `port=${port}`,
    "unix_socket_directories=",
    "fsync=off",
    `ssl=${tls}`,
  ];
  const args = ["-D", folder, ...settings.flatMap((setting) => ["-c", setting])];
  // SIGQUIT makes it stop as in a crash, and recover at the next start.
  const server = new Server(
    () => spawn(join(dirname(initdb), "postgres"), args, options),
    /ready to accept/,
    "SIGQUIT",
  );
  await server.start();

  const urlOf = (database: string) => `postgresql://guard@127.0.0.1:${port}/${database}`;
  return {
    url: urlOf("postgres"),
    certificate: join(folder, "server.crt"),
    async newDatabase(clauses = "") {
      const name = `guard_${randomBytes(6).toString("hex")}`;
      await query(urlOf("postgres"), `CREATE DATABASE ${name} TEMPLATE template0 ${clauses}`);
      return urlOf(name);
    },
    restart: (meanwhile?: () => Promise<unknown>) => server.restart(meanwhile),
    async stop() {
      await server.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** It keeps nothing on disk, so it restarts empty. */
export async function startRedis() {
  if (!redisServer) throw new Error("redis-server is not on PATH.");
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const server = new Server(() => spawn(redisServer, args, { cwd: tmpdir() }), /Ready to accept/, "SIGKILL");
  await server.start();

  const url = `redis://127.0.0.1:${port}`;
  return {
    url,
    async flush() {
      const client = new Redis(url);
      await client.flushall().finally(() => client.disconnect());
    },
    restart: (meanwhile?: () => Promise<unknown>) => server.restart(meanwhile),
    stop: () => server.stop(),
  };
}

class Server {
  #child: ChildProcess | undefined;
  readonly #kill = () => void this.#child?.kill(this.signal);

  constructor(
    private readonly launch: () => ChildProcess,
    private readonly ready: RegExp,
    private readonly signal: NodeJS.Signals,
  ) {}

  start() {
    const child = this.launch();
    this.#child = child;
    process.on("exit", this.#kill);
    let output = "";
    return new Promise<void>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          output = (output + text).slice(-4000);
          if (this.ready.test(output)) resolve();
        });
      }
      child.on("error", reject).on("exit", () => reject(new Error(`${child.spawnfile} did not start:\n${output}`)));
    });
  }

  async stop() {
    process.off("exit", this.#kill);
    if (this.#child.exitCode !== null || this.#child.signalCode !== null) return;
    this.#kill();
    await once(this.#child, "exit");
  }

  async restart(meanwhile?: () => Promise<unknown>) {
    await this.stop();
    try {
      await meanwhile?.();
    } finally {
      await this.start();
    }
  }
}
