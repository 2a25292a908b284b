import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { SETTINGS_PATH } from "../src/model/settings.js";
import { type Service, startService } from "../src/service.js";
import { type Sandbox, startSandbox } from "../test/sandbox/sandbox.js";
import { addRuleset, removeRuleset, rules } from "../test/support/branch-rules.js";
import { Repo } from "../test/support/repo.js";
import { readsBy, writesBy } from "../test/support/requests.js";
import { approve } from "../test/support/reviews.js";
import { ScriptedCi } from "../test/support/scripted-ci.js";

/** Longer than the grain of GitHub's clock, so that one step's changes are not taken for the next one's. */
const PAUSE_MS = 3100;
const LANDED_BEFORE = 3;

interface SetUp {
  settings: string;
  isReviewed?: boolean;
}

interface Options {
  all?: boolean;
  verbose?: boolean;
}

const SET_UPS: Record<string, SetUp> = {
  defaults: { settings: "" },
  auto_land: { settings: "auto_land: all\n" },
  "squash by API, required review and check": {
    settings: "strategy: squash\nland_via: api\n",
    isReviewed: true,
  },
  test_merge: { settings: "test_merge: true\n" },
};

export function addRequests(program: Command): void {
  program
    .command("requests")
    .description("count the API requests for one clean pull request from opening to Done, against the sandbox")
    .option("--others <n...>", "how many other cards are open", ["10", "200"])
    .option("--all", "with other settings too, not only the defaults")
    .option("--verbose", "list the requests")
    .action(async ({ others, ...options }: Options & { others: string[] }) => {
      const rows: object[] = [];
      for (const count of others) rows.push(...(await measure(Number(count), options)));
      console.table(rows);
    });
}

async function measure(others: number, { all, verbose }: Options): Promise<object[]> {
  const folder = await mkdtemp(join(tmpdir(), "guard-bench-"));
  const sandbox = await startSandbox();
  const own = { HOST: "127.0.0.1", PORT: "0", LOG_LEVEL: "silent", GUARD_SWEEP_SECONDS: "86400" };
  const service = await startService({ ...sandbox.env, ...own, GUARD_WRITE_INTERVAL_MS: "0", GUARD_DATA_DIR: folder });
  try {
    sandbox.webhooks.url = `${service.url}/api/github/webhooks`;
    const guard = { settle: () => settle(sandbox, service) };
    await mkdir(join(folder, "clone"));
    const repo = await Repo.create(sandbox, join(folder, "clone"), { ".github/workflows/ci.yml": "on: push\n" });
    const reviewer = await repo.addPerson("reviewer", "push");
    await openOthers(repo, others);
    // The Guard learns what CI to expect from landed pull requests, and a working repository has some.
    for (let landed = 0; landed < LANDED_BEFORE; landed++) {
      const ci = new ScriptedCi(repo, undefined, (branch) => branch !== "main");
      const pull = await repo.openPull({ [`earlier-${landed}.txt`]: "text\n" });
      await ci.start();
      await pull.label("guard:ready");
      await ci.settle(guard);
    }

    const rows: object[] = [];
    for (const [name, { settings, isReviewed }] of Object.entries(SET_UPS).slice(0, all ? undefined : 1)) {
      if (settings) await repo.pushToMain({ [SETTINGS_PATH]: settings });
      const ruleset = isReviewed && (await addRuleset(repo, [rules.approvals(), rules.checks(["test"])]));
      await guard.settle();
      service.guard?.jobs.wake({ kind: "sweep" });
      await guard.settle();
      // The rules count as read for this pull request alone.
      await service.guard?.store.db.repository.updateMany({ data: { accessVersion: { increment: 1 } } });

      const open = await service.guard?.store.db.card.count({ where: { state: "working" } });
      const mark = sandbox.requests.length;
      const ci = new ScriptedCi(repo, undefined, (branch) => branch !== "main");
      const pull = await repo.openPull({ [`work-${rows.length}.txt`]: "text\n" });
      await ci.start();
      await guard.settle();
      if (isReviewed) await approve(pull, reviewer).then(guard.settle);
      if (!settings.includes("auto_land")) await pull.label("guard:ready");
      await ci.settle(guard);
      if (!(await pull.isMerged())) throw new Error(`With ${name}, the pull request did not land.`);

      const [reads, writes] = [readsBy(sandbox, mark), writesBy(sandbox, mark)];
      const charged = reads.filter(({ status }) => status !== 304).length;
      rows.push({
        "set-up": name,
        "other cards": open,
        writes: writes.length,
        reads: reads.length,
        "not 304": charged,
      });
      if (verbose)
        console.log(
          name,
          [...reads, ...writes].map(({ method, path, status }) => `${method} ${path} ${status}`),
        );
      if (ruleset) await removeRuleset(repo, ruleset);
    }
    return rows;
  } finally {
    await service.close();
    await sandbox.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Drafts, each on a branch of its own. The next sweep makes them cards. */
async function openOthers(repo: Repo, count: number): Promise<void> {
  const { sandbox, tree } = repo;
  const branches = Array.from({ length: count }, (_, index) => `other-${index}`);
  const commits = branches.map(
    (branch) =>
      `commit refs/heads/${branch}\ncommitter Agent <agent@example.com> 1 +0000\ndata 0\nfrom refs/heads/main\nM 644 inline ${branch}.txt\ndata 0\n`,
  );
  await tree.write({ ".git/others": commits.join("\n") });
  await tree.shell("git fast-import --quiet < .git/others");
  sandbox.webhooks.paused = true;
  await repo.pushRef("refs/heads/other-*:refs/heads/other-*");
  for (const head of branches)
    await repo.as().pulls.create({ ...repo.address, head, base: "main", title: head, draft: true });
  sandbox.webhooks.paused = false;
}

async function settle({ webhooks }: Sandbox, { guard }: Service): Promise<void> {
  for (let sent = -1; sent !== webhooks.deliveries.length; ) {
    sent = webhooks.deliveries.length;
    await webhooks.idle();
    await guard?.jobs.idle();
  }
  await sleep(PAUSE_MS);
}
