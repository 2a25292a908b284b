import { expect } from "vitest";
import { apiOf } from "../support/api.js";
import { passTime } from "../support/clock.js";
import { SETTINGS, test } from "../support/story.js";

test("waits for a running check, is blocked by a failed one, and lands when it is run again", async ({
  repo,
  guard,
}) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportCheck("lint", "skipped");
  await pull.reportCheck("test");
  await guard.land(pull);
  expect(await pull.check()).toMatchObject({ conclusion: "success", title: "Clear, waiting for checks: test" });
  expect(await pull.comment()).toBeUndefined();

  await pull.reportCheck("test", "failure");
  await guard.settle();
  expect(await pull.comment()).toMatch(
    /^These checks failed: `test`\. Push a fix.*\n\n- \[`test`\]\(<http.*\/runs\/\d+>\)$/,
  );
  expect(await pull.check()).toMatchObject({ conclusion: "failure", title: "Blocked: checks failed: test" });
  expect(await pull.labels()).toEqual(["guard:blocked", "guard:ready"]);
  expect((await apiOf(guard)("GET", "/cards/1")).card).toMatchObject({
    state: "blocked",
    next: expect.stringMatching(/See `test` \(http.*\/runs\/\d+\)\.$/),
  });
  expect(await repo.landed()).toEqual([]);

  await pull.reportCheck("test", "success");
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);
});

test("is held by a status that is pending, failed or in error", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportStatus("build", "success");
  await pull.reportStatus("build", "pending");
  await guard.land(pull);
  for (const [state, cardState] of [
    ["failure", "blocked"],
    ["pending", "queued"],
    ["error", "blocked"],
  ] as const) {
    await pull.reportStatus("build", state);
    await guard.settle();
    expect([await repo.landed(), (await guard.card(pull)).state], state).toEqual([[], cardState]);
  }

  await pull.reportStatus("build", "success");
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
});

test("finds a failure on the second page of checks", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportStatus("oldest", "failure");
  await Promise.all(Array.from({ length: 105 }, (_, index) => pull.reportStatus(`shard ${index}`, "success")));

  await guard.land(pull);

  expect((await pull.check()).title).toBe("Blocked: checks failed: oldest");
});

test("an earlier head's green checks do not count for a new one", async ({ repo, guard }) => {
  const pull = await repo.openPull({ ".github/workflows/ci.yml": "on: push\n" });
  await pull.reportCheck("test", "success");
  await pull.label("guard:hold");
  await guard.land(pull);

  await pull.push({ "a.txt": "a\n" });
  await pull.unlabel("guard:hold");
  await guard.settle();

  expect(await repo.landed()).toEqual([]);
});

test("with a list of required checks, waits for those and for no others", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "checks:\n  required: [test]\n" });
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportCheck("coverage", "failure");
  await guard.land(pull);
  expect((await pull.check()).title).toBe("Clear, waiting for checks: test");

  await pull.reportCheck("test", "success");
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
});

test("with an empty list, waits for no check", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "checks.required: []\n" });
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportCheck("test", "failure");

  await guard.land(pull);

  expect(await repo.landed()).toEqual([1]);
});

test("waits for CI that passed over a draft to start", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  await pull.reportCheck("test", "skipped");
  await guard.land(pull);
  passTime(600);

  await pull.setDraft(false);
  await guard.settle();
  expect((await pull.check()).title).toBe("Clear, waiting up to two minutes for checks that skipped the draft");

  await pull.reportCheck("test", "success");
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);
});

test("a named check that a draft skipped is awaited until its suite has run again", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "auto_land: all\nchecks.required: [lint, test]\n" });
  const pull = await repo.openPull({ "a.txt": "a\n" }, { draft: true });
  await pull.reportCheck("lint", "success");
  await pull.reportCheck("test", "skipped");
  await pull.setDraft(false);
  await guard.settle();
  expect(await repo.landed()).toEqual([]);

  await pull.reportCheck("build");
  await guard.settle();
  passTime(600);
  await guard.sweep();
  expect(await repo.landed()).toEqual([]);

  await pull.reportCheck("build", "success");
  await guard.settle();
  expect(await repo.landed()).toEqual([1]);
});

test("sweeps read a card with failed checks only every ten minutes", async ({ repo, guard, sandbox }) => {
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await pull.reportStatus("build", "failure");
  await guard.land(pull);
  await guard.sweep();
  sandbox.webhooks.paused = true;
  await pull.reportStatus("build", "success");

  await guard.sweep();
  expect(await repo.landed()).toEqual([]);
  passTime(600);
  await guard.sweep();

  expect(await repo.landed()).toEqual([1]);
});
