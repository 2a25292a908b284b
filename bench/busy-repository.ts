import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Service, startService } from "../src/service.js";
import { type Sandbox, startSandbox } from "../test/sandbox/sandbox.js";
import { Pull } from "../test/support/pull.js";
import { Repo } from "../test/support/repo.js";
import { numberedLines } from "../test/support/work-tree.js";
import { importBranches } from "./import-branches.js";

/** Cards 2n and 2n + 1 edit one file, and no other card does. */
export function fileOf(card: number): string {
  return `area-${(card >> 1) % 25}/part-${card >> 1}.txt`;
}

/** A new repository with open pull requests, whose branches arrive in one push. It has the files for `mostCards`. */
export async function openPulls(sandbox: Sandbox, folder: string, cards: number, mostCards = cards) {
  await mkdir(folder, { recursive: true });
  const files = Array.from({ length: mostCards }, (_, card) => [fileOf(card), numberedLines()]);
  const repo = await Repo.create(sandbox, folder, Object.fromEntries(files));
  const branches = Array.from({ length: cards }, (_, card) => ({
    name: `task-${card + 1}`,
    path: fileOf(card),
    text: numberedLines().replace(card % 2 ? "line 25." : "line 3.", `Card ${card}.`),
  }));
  await importBranches(folder, await repo.tip(), branches);
  await repo.pushRef("refs/heads/task-*:refs/heads/task-*");
  const pulls: Pull[] = [];
  for (const { name: head } of branches) {
    const { data } = await repo.as().pulls.create({ ...repo.address, head, base: "main", title: `Do ${head}` });
    pulls.push(new Pull(repo, data.number, head, repo.name, data.head.sha));
  }
  return { repo, pulls };
}

/** The sandbox and the real service, with many open pull requests that have all been judged. */
export class BusyRepository {
  private constructor(
    readonly sandbox: Sandbox,
    readonly repo: Repo,
    readonly pulls: Pull[],
    private readonly service: Service,
  ) {}

  static async create(folder: string, cards: number, mostCards: number): Promise<BusyRepository> {
    const sandbox = await startSandbox();
    const { repo, pulls } = await openPulls(sandbox, join(folder, "clone"), cards, mostCards);
    // Its first sweep finds them.
    const own = { GUARD_DATA_DIR: join(folder, "data"), GUARD_SWEEP_SECONDS: "86400", GUARD_WRITE_INTERVAL_MS: "0" };
    const service = await startService({ ...sandbox.env, ...own, HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "error" });
    sandbox.webhooks.url = `${service.url}/api/github/webhooks`;

    const busy = new BusyRepository(sandbox, repo, pulls, service);
    await busy.settle();
    return busy;
  }

  get url(): string {
    return this.service.url;
  }

  async settle(): Promise<void> {
    const { webhooks } = this.sandbox;
    for (let sent = -1; sent !== webhooks.deliveries.length; ) {
      sent = webhooks.deliveries.length;
      await webhooks.idle();
      await this.service.guard?.jobs.idle();
    }
  }

  /** Answers with how many conflicts were reported. */
  async declare(declaration: object): Promise<number> {
    const response = await fetch(`${this.service.url}/api/v1/repos/${this.repo.name}/declarations`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.sandbox.admin.token}`, "content-type": "application/json" },
      body: JSON.stringify(declaration),
    });
    if (!response.ok) throw new Error(await response.text());
    return ((await response.json()) as { conflicts: unknown[] }).conflicts.length;
  }

  async close(): Promise<void> {
    await this.service.close();
    await this.sandbox.close();
  }
}
