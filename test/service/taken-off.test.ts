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
