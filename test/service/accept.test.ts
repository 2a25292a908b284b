import { expect } from "vitest";
import { SETTINGS, test } from "../support/story.js";
import { lines } from "../support/work-tree.js";

const markers = (ours: string) => lines("<<<<<<< HEAD", ours, "=======", "theirs", ">>>>>>> main");

test("a person's acceptance lands the card, and is kept with who, when and why", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "sample.txt": markers("ours") });
  await guard.land(pull);
  const [{ id }] = (await pull.verdict()).findings;
  expect(await pull.comment()).toContain(`/guard accept ${id} <reason>`);
  const at = new Date(Math.floor(Date.now() / 1000) * 1000).toISOString();

  await pull.say(`/guard accept ${id} It is a sample, @admin`, await repo.addPerson("writer", "push"));
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
  const accepted = { by: "writer", at, reason: "It is a sample, @admin" };
  expect((await pull.verdict()).findings).toMatchObject([{ id, severity: "warn", accepted }]);
  expect((await pull.check()).summary).toContain("Accepted by `writer`: `It is a sample, @admin`");
  expect(await guard.events(pull)).toContainEqual(expect.objectContaining({ kind: "accepted", actor: "writer" }));
});

test("an acceptance holds while the finding is unchanged, and no longer", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "sample.txt": markers("ours") });
  await guard.settle();
  await pull.say(`/guard accept ${(await pull.verdict()).findings[0].id} A sample`);
  await guard.settle();

  await repo.pushToMain({ "b.txt": "b\n" });
  await pull.push({ "sample.txt": `A heading.\n${markers("ours")}` });
  await guard.settle();
  expect((await pull.check()).conclusion).toBe("success");

  await pull.push({ "sample.txt": markers("something else") });
  await guard.settle();
  expect((await pull.check()).conclusion).toBe("failure");
});

test("neither a listed bot nor a reader can accept, nor anyone a finding that is not there", async ({
  repo,
  guard,
  sandbox,
}) => {
  await repo.pushToMain({ [SETTINGS]: "agents.accounts: agent[bot]\n" });
  const pull = await repo.openPull({ "sample.txt": markers("ours") });
  await guard.land(pull);
  const [{ id }] = (await pull.verdict()).findings;

  for (const [finding, by, answer] of [
    [id, sandbox.createAccount("agent[bot]", { type: "Bot" }), "That takes a person with write access"],
    [id, await repo.addPerson("reader", "pull"), "That takes write access"],
    ["00000000", sandbox.admin, "has no finding `00000000`"],
  ]) {
    await pull.say(`/guard accept ${finding} Trust me`, by);
    await guard.settle();
    expect(await pull.comment()).toContain(answer);
  }
  expect(await repo.landed()).toEqual([]);
});

test("a text conflict cannot be accepted", async ({ repo, guard }) => {
  const pull = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
  await guard.land(pull);

  await pull.say(`/guard accept ${(await pull.verdict()).findings[0].id} Take either`);
  await guard.settle();

  expect(await pull.comment()).toContain("cannot be accepted");
  expect(await repo.landed()).toEqual([]);
});

test("a rule that the settings turn into a warning frees the card, and the warning stays in the check", async ({
  repo,
  guard,
}) => {
  const pull = await repo.openPull({ "sample.txt": markers("ours") });
  await guard.land(pull);
  expect(await repo.landed()).toEqual([]);

  await repo.pushToMain({ [SETTINGS]: "rules.conflict-marker: warn\n" });
  await guard.settle();

  expect(await repo.landed()).toEqual([1]);
  expect(await pull.annotations()).toMatchObject([{ path: "sample.txt", annotation_level: "warning" }]);
});
