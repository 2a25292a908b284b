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
        const listing = sandbox.intercept(guards.request("GET", /\/pulls$/), async (proceed) => {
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

    await Promise.all([guard.land(pull), cameLate]);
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
      sandbox.intercept(guards.request("GET", /\/pulls$/), (proceed) => {
        resolve(sandbox.interceptAll(isPushList, () => Response.json({ message: "Forbidden" }, { status: 403 })));
        return proceed();
      });
      return "disconnect";
    });
  });
  const [mend] = await Promise.all([failing, guard.land(doubtful)]);

  await guard.land(other);
  expect(await repo.landed()).toEqual([2]);
  expect(guard.errors()).toContain("Forbidden");

  mend();
  await guard.sweep();
  expect(await repo.landed()).toEqual([2, 1]);
});
