import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startAnalyst } from "../../src/analysis/analyst.js";
import { removeLeftClonesFolders, takeClonesFolder } from "../../src/guard/clone-folders.js";
import { tendClones } from "../../src/guard/clones.js";
import { prune } from "../../src/guard/prune.js";
import { passTime } from "../support/clock.js";
import { guards, SETTINGS, test } from "../support/story.js";
import { gitIn } from "../support/work-tree.js";

const DAY = 86_400;

async function cloneOf(guard) {
  const { id } = await guard.parts.store.db.repository.findFirst();
  return join(guard.parts.clonesFolder, `${id}.git`);
}

test("metrics and logs tell of a lost race and of the landing, and a stop lets that finish", async ({
  sandbox,
  repo,
  guard,
}) => {
  const [first, second] = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "b.txt": "b\n" })];
  const raced = sandbox.intercept(guards.pushStart, async (proceed) => {
    await repo.pushToMain({ "rival.txt": "rival\n" });
    return proceed();
  });
  await guard.land(first);
  await raced;

  const metrics = await (await fetch(`${guard.url}/metrics`, { headers: { authorization: "Bearer scraper" } })).text();
  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      "guard_lost_races_total 1",
      'guard_landing_seconds_count{outcome="landed"} 1',
      "guard_queue_wait_seconds_count 1",
      'guard_cards{state="working"} 1',
      expect.stringMatching(/^guard_job_wait_seconds_count\{kind="integrate"\} [1-9]/),
      expect.stringMatching(/^guard_github_budget_remaining\{.*resource="core"\} [1-9]/),
    ]),
  );
  expect(metrics).not.toContain("acme");
  expect(guard.log.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({
      msg: "Card landed",
      repository: "acme/app",
      card: "pull/1",
      attempt: expect.any(String),
    }),
  );

  let stopping: Promise<void>;
  const pushed = sandbox.intercept(guards.pushUpload, (proceed) => {
    stopping = guard.stop();
    return proceed();
  });
  await second.label("guard:ready");
  await pushed;
  await stopping;
  expect(guard.log.join()).toMatch(/"card":"pull\/2".*"Card landed".*"Stopped"/s);
});

test("metrics answer nobody without the token, and nobody at all while none is set", async ({ guard }) => {
  const statusWith = async (headers) => (await fetch(`${guard.url}/metrics`, { headers })).status;
  expect([await statusWith({}), await statusWith({ authorization: "Bearer guess" })]).toEqual([401, 401]);

  await guard.stop();
  await guard.start({ GUARD_METRICS_TOKEN: "" });

  expect([await statusWith({}), await statusWith({ authorization: "Bearer scraper" })]).toEqual([403, 403]);
});

test("a damaged clone is fetched again, and blocks no card", async ({ repo, guard }) => {
  const objects = join(await cloneOf(guard), "objects");
  const fileOf = (id: string) => join(objects, id.slice(0, 2), id.slice(2));
  const damages = [
    // The merge needs this one.
    async (head: string) => {
      const path = fileOf(await repo.remote("rev-parse", `${head}^{tree}`));
      await rm(path).then(() => writeFile(path, "not an object"));
    },
    // Only the rules read this one.
    async (head: string) => rm(fileOf(await repo.remote("rev-parse", `${head}:new-1.ts`))),
  ];
  for (const [index, damage] of damages.entries()) {
    const pull = await repo.openPull({ [`new-${index}.ts`]: `export const value = ${index};\n` });
    await guard.settle();
    await damage(pull.head);
    await repo.pushToMain({ [`other-${index}.ts`]: "export {};\n" });

    await pull.label("guard:ready");

    await expect.poll(() => guard.wait(60).then(() => pull.labels())).toEqual(["guard:landed"]);
    expect((await guard.events(pull)).map(({ state }) => state)).not.toContain("blocked");
  }
});

test("a child is judged from its squashed parent's last head, in a clone that never had that", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: "strategy: squash\n" });
  const parent = await repo.openPull({ "kept.txt": "kept\n", "draft.txt": "draft\n" });
  await repo.tree.startBranch("child", parent.head);
  await repo.tree.commit({ "child.txt": "child\n" });
  await parent.push({ "draft.txt": null });
  await guard.land(parent);
  await rm(guard.parts.clonesFolder, { recursive: true });

  await guard.land(await repo.propose("child"));

  expect((await repo.files()).filter((path) => /^(kept|draft|child)/.test(path))).toEqual(["child.txt", "kept.txt"]);
});

test("what is old goes, in the database and on disk, and what is live stays", async ({ repo, guard }) => {
  const { db } = guard.parts.store;
  const [landed, live] = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "b.txt": "b\n" })];
  await landed.push({ "a.txt": "aa\n" });
  await live.say("/guard help");
  await guard.settle();
  await guard.land(landed);
  const counts = async () => {
    await prune(guard.parts);
    const tables = ["attempt", "push", "command", "card", "report"];
    return Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await db[table].count()])));
  };

  const clone = await cloneOf(guard);
  const pinned = () => gitIn(clone, "for-each-ref", "--format=%(objectname)", "refs/guard/commits");
  const stranger = join(guard.parts.clonesFolder, "00000000-0000-0000-0000-000000000000.git");
  await gitIn(guard.dataFolder, "init", "--quiet", "--bare", stranger);
  await tendClones(guard.parts, 0);
  expect([await pinned(), existsSync(stranger)]).toEqual([expect.stringContaining(live.head), false]);
  await tendClones(guard.parts, 2 ** 30);
  expect(await pinned()).toBe("");

  const now = Date.now();
  expect(await counts()).toEqual({ attempt: 1, push: 1, command: 2, card: 2, report: 2 });
  passTime(31 * DAY);
  expect(await counts()).toEqual({ attempt: 0, push: 0, command: 1, card: 2, report: 2 });
  expect(await db.event.count()).toBeGreaterThan(0);
  passTime(335 * DAY);
  expect(await counts()).toEqual({ attempt: 0, push: 0, command: 1, card: 1, report: 1 });
  expect(await db.event.count()).toBe(0);

  passTime((now - Date.now()) / 1000);
  await guard.land(live);
  expect(await repo.landed()).toEqual([1, 2]);

  const left = await takeClonesFolder(guard.dataFolder);
  await mkdir(left.path).then(left.leave);
  await removeLeftClonesFolders(guard.dataFolder);
  expect([existsSync(left.path), existsSync(clone)]).toEqual([false, true]);
  await tendClones(guard.parts, 0);
  await guard.sweep();
  expect(existsSync(clone)).toBe(false);
});

test("an analysis that failed is tried again, with no new head", async ({ repo, guard }) => {
  const { analyst } = guard.parts;
  guard.parts.analyst = startAnalyst({ timeMs: 1 });
  onTestFinished(guard.parts.analyst.close);
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(pull);
  expect((await pull.verdict()).findings).toMatchObject([{ rule: "analysis-incomplete", severity: "block" }]);

  guard.parts.analyst = analyst;
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
});
