import { cp, rm } from "node:fs/promises";
import { expect } from "vitest";
import { test } from "../support/story.js";
import { Visitor } from "../web/visitor.js";

test("a restored backup lands what is still asked for, and nothing that was cancelled since", async ({
  repo,
  guard,
}) => {
  await guard.stop();
  guard.store = undefined;
  await guard.start();
  const pulls = [];
  for (const name of ["page", "comment", "label", "later", "kept"]) {
    const pull = await repo.openPull({ [name]: "text\n" });
    await pull.reportCheck("test");
    if (name !== "later") await pull.say("/guard land");
    pulls.push(pull);
  }
  const [page, comment, label, later] = pulls;
  const backup = `${guard.dataFolder}.backup`;
  await guard.settle();
  await guard.stop();
  await cp(guard.dataFolder, backup, { recursive: true });
  await guard.start();

  await later.say("/guard land");
  await guard.land(label);
  await label.unlabel("guard:ready");
  await comment.say("/guard cancel");
  const admin = await Visitor.signIn(guard.url, "admin");
  for (const { number } of [page, later]) await admin.post(`/repos/acme/app/cards/${number}/cancel`);
  await guard.settle();
  await guard.stop();
  await rm(guard.dataFolder, { recursive: true });
  await cp(backup, guard.dataFolder, { recursive: true });
  for (const pull of pulls) await pull.reportCheck("test", "success");
  await guard.start();
  await guard.settle();

  expect(await repo.landed()).toEqual([5]);
});
