import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { serviceEnv, startServiceProcess } from "../sandbox/service-process.js";
import { expireLeases } from "../support/leases.js";
import { RunningGuard } from "../support/running-guard.js";
import { guards, scene } from "../support/story.js";

/** The real `serve`, on one data folder, as often as the test starts it. */
async function services(sandbox, folder: string) {
  const env = {
    ...(await serviceEnv(sandbox, join(folder, "data"))),
    GUARD_SWEEP_SECONDS: "3600",
  };
  return async () => {
    const service = await startServiceProcess({ env });
    onTestFinished(() => service.kill("SIGKILL"));
    return service;
  };
}

/** A service that nobody kills needs no process of its own. */
const test = scene.extend<{ restart: () => Promise<void> }>({
  restart: async ({ sandbox, folder }, use) => {
    const guard = new RunningGuard(sandbox, join(folder, "data"));
    await use(async () => {
      await expireLeases(`file:${join(folder, "data", "guard.db")}`);
      await guard.start();
      await guard.settle();
    });
    await guard.stop();
    vi.useRealTimers();
  },
});

async function twoReadyPulls(repo) {
  const pulls = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "b.txt": "b\n" })];
  for (const pull of pulls) await pull.label("guard:ready");
  return pulls;
}

async function expectLandedOnce(repo, pulls) {
  for (const pull of pulls) expect(await pull.labels()).toEqual(["guard:landed"]);
  expect((await repo.landed()).sort()).toEqual([1, 2]);
  expect(await repo.lostCommits()).toEqual([]);
}

/** Matches `then`, but only once a request has matched `first`. */
function after(first, then) {
  let isArmed = false;
  return (request) => {
    const matches = isArmed && then(request);
    isArmed ||= first(request);
    return matches;
  };
}

const isListing = guards.listing;

// Each names the request at which the process dies, and whether that request still takes effect.
const KILL_POINTS = {
  "while it first fetches": () => ({ at: guards.fetch }),
  "under the lease, before the merge": () => ({ at: after(isListing, isListing) }),
  "with the attempt built": () => ({ at: after(after(isListing, isListing), guards.request("GET", /\/pulls\/\d$/)) }),
  "at pushing, before the remote has it": () => ({ at: guards.pushUpload }),
  "at pushing, once the remote has it": () => ({ at: guards.pushUpload, takesEffect: true }),
  "during the verifying fetch": () => ({ at: after(guards.pushUpload, guards.fetch) }),
  "while it reports Done": () => ({ at: guards.request("POST", /\/issues\/\d\/labels$/), takesEffect: true }),
};

test.for(Object.keys(KILL_POINTS))(
  "killed %s, a restart lands each card once",
  async (point, { sandbox, repo, folder, restart }) => {
    const { at, takesEffect } = KILL_POINTS[point]();
    const pulls = await twoReadyPulls(repo);
    const start = await services(sandbox, folder);
    const killed = sandbox.intercept(at, async (proceed) => {
      if (takesEffect) await proceed();
      await (await first).kill("SIGKILL");
      return "disconnect";
    });
    const first = start();
    await Promise.all([first, killed]);

    await restart();

    await expectLandedOnce(repo, pulls);
  },
);

test("a push that outlives its killed parent and lands late does not land twice", async ({
  sandbox,
  repo,
  folder,
  restart,
}) => {
  const pulls = await twoReadyPulls(repo);
  const start = await services(sandbox, folder);
  let restarted: Promise<void>;
  const orphan = sandbox.intercept(guards.pushUpload, async (proceedWithOrphan) => {
    await (await first).kill("SIGKILL");
    let reply: Response;
    const retried = sandbox.intercept(guards.pushUpload, async (proceed) => {
      reply = await proceedWithOrphan();
      return proceed();
    });
    restarted = restart();
    await retried;
    return reply;
  });
  const first = start();

  await Promise.all([first, orphan]);
  await restarted;

  await expectLandedOnce(repo, pulls);
});

test("a lock that a killed git left in the clone does not stop the next start", async ({
  sandbox,
  repo,
  folder,
  restart,
}) => {
  const start = await services(sandbox, folder);
  const first = await start();
  const early = await repo.openPull({ "early.txt": "a\n" });
  await expect.poll(() => early.check()).toMatchObject({ conclusion: "success" });
  await first.kill("SIGKILL");
  const clones = join(folder, "data", "clones");
  const refs = (await readdir(clones, { recursive: true })).filter((path) => /refs.guard.branches.\w+$/.test(path));
  expect(refs).toHaveLength(1);
  await writeFile(join(clones, `${refs[0]}.lock`), "");
  await repo.pushToMain({ "b.txt": "b\n" });
  await early.label("guard:ready");

  await restart();

  expect(await repo.landed()).toEqual([1]);
});
