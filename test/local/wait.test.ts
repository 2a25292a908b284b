import { expect, onTestFinished, test } from "vitest";
import { localClient } from "../../src/client/local-client.js";
import { waitForCard } from "../../src/client/wait-for-card.js";
import { awaitLanding } from "../../src/local/branches.js";
import { requestLanding } from "../../src/local/request.js";
import { branchSubject } from "../../src/model/card.js";
import { run } from "../support/cli.js";
import { gitEnv } from "../support/work-tree.js";
import { Machine } from "./fixture.js";

test("`wait` outlasts the queue, and then gives the commit or all that there is to do", async () => {
  const machine = await Machine.create();
  const head = await (await machine.worktree("first")).commit({ "a.txt": ["line 1.", "First."] });
  const second = await machine.worktree("second", { "a.txt": ["line 1.", "Second."] });
  const repo = machine.primary.path;
  const client = await localClient({ repo, env: gitEnv });
  onTestFinished(client.close);
  const wait = (branch, options) => waitForCard(client, { repo, branch }, options);
  await expect(wait("typo", { timeoutMs: 0 })).rejects.toThrow("typo");
  expect(await wait("first", { timeoutMs: 0 })).toMatchObject({ outcome: "needs-agent" });

  const actor = { id: 0, login: "Agent", email: "agent@example.com", bot: false };
  const asked = { subject: branchSubject("first"), branch: "first", head, actor };
  onTestFinished(await awaitLanding(await machine.guard(), asked));
  await requestLanding(await machine.guard(), asked);
  expect(await wait("first", { timeoutMs: 0 })).toMatchObject({ outcome: "waiting" });
  const [waited, { commit }] = await Promise.all([wait("first", {}), machine.land("first")]);
  expect(waited).toMatchObject({ outcome: "done", card: { commit } });

  await machine.land("second");
  expect(await run(["wait"], { cwd: second.path })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/blocked by text-conflict.*a\.txt.*Next: /s),
  });
});
