import { describe, expect } from "vitest";
import { guards, SETTINGS, test, withoutIds } from "../support/story.js";

describe("while a landing is under way", () => {
  test("a retarget after the point of no return is done for the old target, and can land on the new", async ({
    repo,
    guard,
    sandbox,
  }) => {
    await repo.pushToMain({ [SETTINGS]: "targets: [main, release]\n" });
    await repo.pushRef("main:refs/heads/release");
    const pull = await repo.openPull({ "a.txt": "a\n" });
    const meanwhile = sandbox.intercept(guards.pushUpload, async (proceed) => {
      await pull.update({ base: "release" });
      await expect.poll(async () => (await guard.card(pull)).target).toBe("release");
      return proceed();
    });
    await Promise.all([guard.land(pull), meanwhile]);
    expect([await repo.landed(), await repo.landed("release")]).toEqual([[1], []]);

    await pull.say("/guard land");
    await guard.settle();

    expect(await repo.landed("release")).toEqual([1]);
  });

  const SECOND_THOUGHTS = {
    cancel: (pull) => pull.say("/guard cancel"),
    hold: (pull) => pull.label("guard:hold"),
    unlabel: (pull) => pull.unlabel("guard:ready"),
    draft: (pull) => pull.setDraft(true),
    close: (pull) => pull.update({ state: "closed" }),
    "failed status": (pull) => pull.reportStatus("build", "failure"),
  };

  test.for(Object.keys(SECOND_THOUGHTS))("a %s stops it, with no webhook", async (name, { repo, guard, sandbox }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    const other = await repo.openPull({ "b.txt": "b\n" });
    for (const each of [pull, other]) await each.reportStatus("build", "success");
    sandbox.intercept(guards.listing, async (proceed) => {
      const listing = await proceed();
      sandbox.webhooks.paused = true;
      await SECOND_THOUGHTS[name](pull);
      return listing;
    });

    await guard.landTogether(pull, other);

    expect(await repo.landed()).toEqual([2]);
  });

  test("a hold that arrives after the last read still stops it", async ({ repo, guard, sandbox }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    const isRead = guards.request("GET", /\/pulls\/1$/);
    const released = deferred();
    sandbox.intercept(guards.listing, (proceed) => {
      sandbox.intercept(isRead, async (read) => {
        const stale = await read();
        // The refresh that the webhook wakes is held back, so that only the stored hint can stop the push.
        sandbox.intercept(isRead, async (later) => {
          await released.promise;
          return later();
        });
        sandbox.intercept(
          (request) => guards.pushUpload(request) || isRead(request),
          (next) => {
            released.resolve();
            return next();
          },
        );
        await pull.label("guard:hold");
        await sandbox.webhooks.idle();
        return stale;
      });
      return proceed();
    });

    await guard.landTogether(pull);

    expect(await repo.landed()).toEqual([]);
  });

  test("a cancel after the point of no return is told that it came too late", async ({ repo, guard, sandbox }) => {
    const pull = await repo.openPull({ "a.txt": "a\n" });
    const meanwhile = sandbox.intercept(guards.pushUpload, async (proceed) => {
      await pull.say("/guard cancel");
      await expect.poll(() => pull.comment()).toContain("may be too late");
      return proceed();
    });

    await Promise.all([guard.land(pull), meanwhile]);

    expect(await repo.landed()).toEqual([1]);
    expect(withoutIds(await pull.comment())).toBe("The withdrawal came too late: this landed as <commit>.");
  });
});

function deferred() {
  let resolve: () => void;
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
