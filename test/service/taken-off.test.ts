import { expect } from "vitest";
import { guards, SETTINGS, test } from "../support/story.js";

test.for(["answered", "lost"])(
  "a squash that is taken off the target before the Guard looks does not land again, with the push's reply %s",
  async (reply, { repo, guard, sandbox }) => {
    const start = await repo.pushToMain({ [SETTINGS]: "strategy: squash\n" });
    const pull = await repo.openPull({ "a.txt": "a\n" });
    sandbox.intercept(guards.pushUpload, async (proceed) => {
      const response = await proceed();
      sandbox.webhooks.paused = true;
      await repo.rewindMain(start);
      sandbox.webhooks.paused = false;
      return reply === "lost" ? "disconnect" : response;
    });

    await guard.land(pull);

    expect(await repo.tip()).toBe(start);
    expect((await pull.verdict()).findings).toMatchObject([{ rule: "target-rewritten", severity: "block" }]);
  },
);

test.for([
  // GitHub shows this one as merged for good.
  ["merge", "taken off", "closed"],
  ["squash", "taken off", "blocked"],
  ["squash", "left there", "done"],
])(
  "a %s that arrives after it was given up, and is %s, does not land again",
  async ([strategy, fate, state], { repo, guard, sandbox }) => {
    const start = await repo.pushToMain({ [SETTINGS]: `strategy: ${strategy}\n` });
    const pull = await repo.openPull({ "a.txt": "a\n" });
    const cameLate = new Promise((resolve) => {
      sandbox.intercept(guards.pushUpload, async (arrive) => {
        // The next turn begins with this request.
        const listing = sandbox.intercept(guards.listing, async (proceed) => {
          sandbox.webhooks.paused = true;
          await arrive();
          await (fate === "taken off" ? repo.rewindMain(start) : repo.pushToMain({ "b.txt": "b\n" }));
          sandbox.webhooks.paused = false;
          return proceed();
        });
        resolve(listing);
        return "disconnect";
      });
    });

    await guard.land(pull);
    await Promise.all([guard.wait(1), cameLate]);
    await guard.sweep();

    expect(await repo.tips()).toHaveLength(4);
    expect(await repo.landed()).toEqual(fate === "taken off" ? [] : [1]);
    expect((await guard.card(pull)).state).toBe(state);
  },
);

test("while the host cannot tell what became of one card's push, the others land", async ({ repo, guard, sandbox }) => {
  const [doubtful, other] = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "b.txt": "b\n" })];
  const isPushList = guards.request("GET", /\/activity$/);
  const failing = new Promise<() => void>((resolve) => {
    sandbox.intercept(guards.pushUpload, () => {
      // The attempt's own look at the list is answered. The next turn begins with this request.
      sandbox.intercept(guards.listing, (proceed) => {
        resolve(sandbox.interceptAll(isPushList, () => Response.json({ message: "Forbidden" }, { status: 403 })));
        return proceed();
      });
      return "disconnect";
    });
  });
  await guard.land(doubtful);
  const [mend] = await Promise.all([failing, guard.wait(1)]);

  await guard.land(other);
  expect(await repo.landed()).toEqual([2]);
  expect(guard.errors()).toContain("Forbidden");

  mend();
  await guard.sweep();
  expect(await repo.landed()).toEqual([2, 1]);
});

/** Cuts the connection of the Guard's next push. Resolves to a function that has the remote act on it after all. */
function cutPush(sandbox, andThen = (_arrive) => {}) {
  return new Promise<() => Promise<Response>>((resolve) => {
    sandbox.intercept(guards.pushUpload, (arrive) => {
      resolve(arrive);
      andThen(arrive);
      return "disconnect";
    });
  });
}

test.for([
  ["is confirmed", guards.request("GET", /\/rules\/branches\/main$/), [], /^### Blocked.*target-rewritten/s],
  ["is pushed", guards.pushUpload, [1], /^This reached `main` twice.*The Guard paused landing/],
])(
  "a late push that comes and goes while its replacement %s",
  async ([, moment, landed, comment], { repo, guard, sandbox }) => {
    const start = await repo.pushToMain({ [SETTINGS]: "strategy: squash\n" });
    const [pull, next] = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "b.txt": "b\n" })];
    void cutPush(sandbox, (arrive) =>
      sandbox.intercept(moment, async (proceed) => {
        sandbox.webhooks.paused = true;
        await arrive();
        await repo.rewindMain(start);
        sandbox.webhooks.paused = false;
        return proceed();
      }),
    );

    await guard.land(pull);
    await guard.sweep();

    expect(await repo.landed()).toEqual(landed);
    expect(await pull.comment()).toMatch(comment);
    await guard.land(next);
    expect((await repo.landed()).includes(2)).toBe(landed.length === 0);
  },
);

test("a late push that brings back a card that was taken off pauses landing, once", async ({
  repo,
  guard,
  sandbox,
}) => {
  const start = await repo.tip();
  const [pull, next] = [await repo.openPull({ "a.txt": "a\n" }), await repo.openPull({ "b.txt": "b\n" })];
  const [arrive] = await Promise.all([cutPush(sandbox), guard.land(pull)]);
  await guard.sweep();
  await repo.rewindMain(start);

  await arrive();
  await guard.settle();
  await guard.land(next);
  expect(await next.comment()).toContain("#1 landed again after someone had taken it off");

  await next.say("/guard resume");
  await guard.sweep();
  expect(await repo.landed()).toEqual([1, 2]);
});
