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
  ["merge", "taken off"],
  ["squash", "taken off"],
  ["squash", "left there"],
])(
  "a %s that arrives after it was given up, and is %s, does not land again",
  async ([strategy, fate], { repo, guard, sandbox }) => {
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
    expect(await guard.parts.store.db.formerTip.count()).toSatisfy((count) => count > 0 === (fate === "taken off"));
  },
);
