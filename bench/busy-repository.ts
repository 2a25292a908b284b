import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type Service, startService } from "../src/service.js";
import { type Sandbox, startSandbox } from "../test/sandbox/sandbox.js";
import type { Pull } from "../test/support/pull.js";
import { Repo } from "../test/support/repo.js";
import { numberedLines } from "../test/support/work-tree.js";

/** Cards 2n and 2n + 1 edit one file, and no other card does. */
export function fileOf(card: number): string {
  return `area-${(card >> 1) % 25}/part-${card >> 1}.txt`;
}

/** The sandbox and the real service, with many open pull requests that have all been judged. */
export class BusyRepository {
  readonly pulls: Pull[] = [];

  private constructor(
    readonly sandbox: Sandbox,
    readonly repo: Repo,
    private readonly service: Service,
  ) {}

  static async create(folder: string, cards: number, mostCards: number): Promise<BusyRepository> {
    const sandbox = await startSandbox();
    await mkdir(join(folder, "clone"), { recursive: true });
    // Both sides get the same files, so that only the number of cards differs.
    const files = Array.from({ length: mostCards }, (_, card) => [fileOf(card), numberedLines()]);
    const repo = await Repo.create(sandbox, join(folder, "clone"), Object.fromEntries(files));
    const own = { GUARD_DATA_DIR: join(folder, "data"), GUARD_SWEEP_SECONDS: "86400", GUARD_WRITE_INTERVAL_MS: "0" };
    const service = await startService({ ...sandbox.env, ...own, HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "error" });
    sandbox.webhooks.url = `${service.url}/api/github/webhooks`;

    const busy = new BusyRepository(sandbox, repo, service);
    for (let card = 0; card < cards; card++)
      busy.pulls.push(await repo.openPull({ [fileOf(card)]: [card % 2 ? "line 25." : "line 3.", `Card ${card}.`] }));
    await busy.settle();
    return busy;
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
