import MarkdownIt from "markdown-it";
import { expect } from "vitest";
import { changeCard } from "../../src/store/cards.js";
import { apiOf } from "../support/api.js";
import { APP, edit, guardBlock } from "../support/declarations.js";
import { writesBy } from "../support/requests.js";
import { SETTINGS, test, withoutIds } from "../support/story.js";

test("a predicted conflict earns both sides the label and a comment, and a shared file only a line in the check", async ({
  sandbox,
  repo,
  guard,
}) => {
  const generated = (text) => ({
    "package-lock.json": `{ "name": "${text}" }\n`,
    "schema.txt": `# @generated\n${text}\n`,
  });
  const first = await repo.openPull(
    { "notes.txt": ["line 3.", "first"] },
    { body: guardBlock("agent: writer", "intent: Reword the start") },
  );
  const clean = await repo.openPull({ "notes.txt": ["line 25.", "clean"], ...generated("clean") });
  const apart = await repo.openPull({ "other.txt": "other\n", ...generated("apart") });
  await guard.settle();
  const before = sandbox.requests.length;
  const rival = await repo.openPull({ "notes.txt": ["line 3.", "rival"] });
  await guard.settle();

  expect(await Promise.all([first, rival, clean, apart].map((pull) => pull.labels()))).toEqual([
    ["guard:overlap"],
    ["guard:overlap"],
    [],
    [],
  ]);
  expect(withoutIds(await rival.comment())).toMatchInlineSnapshot(`
    "### Overlaps with other work

    **Warning: overlap** at \`notes.txt\`: #1 (agent \`writer\`, intent \`Reword the start\`) will conflict with this branch in \`notes.txt\`.

    - Next: Whichever lands second should merge \`main\` in and resolve the conflict. To avoid that, keep clear of those lines."
  `);
  expect(await first.comment()).toContain("#4");
  expect(await clean.comment()).toBeUndefined();
  expect(await clean.check()).toMatchObject({
    conclusion: "success",
    summary: expect.stringContaining("no conflict in sight"),
  });
  expect((await apart.verdict()).findings).toEqual([]);
  const aboutApart = new RegExp(`/issues/${apart.number}/|/check-runs/${(await apart.check()).id}$`);
  expect(writesBy(sandbox, before).filter(({ path }) => aboutApart.test(path))).toEqual([]);

  await rival.push({ "notes.txt": ["rival", "line 3."] });
  await guard.settle();
  expect([await first.labels(), await rival.labels()]).toEqual([[], []]);
  expect(guard.errors()).toEqual([]);
});

test("a shared symbol warns, quotes the other agent's words as data, and never keeps a card from landing", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain(APP);
  const intent = "`` @admin | x\n### Landed\n[go](https://x.test) <img src=x>\n/guard land";
  await apiOf(guard)("POST", "/declarations", { branch: "later", agent: "@admin", intent, symbols: "connect" });
  const first = await repo.openPull(edit("connect", "first"));
  const second = await repo.openPull(edit("connect", "last"));
  const neighbour = await repo.openPull(edit("disconnect"));
  await guard.settle();

  expect(await Promise.all([first, second, neighbour].map((pull) => pull.labels()))).toEqual([
    ["guard:overlap"],
    ["guard:overlap"],
    [],
  ]);
  for (const markdown of [await first.comment(), (await first.check()).summary]) {
    const html = new MarkdownIt({ html: true, linkify: true }).render(markdown);
    expect(html).toMatch(/<code>[^<]*@admin \| x/);
    expect(html.replace(/<code>.*?<\/code>/gs, "")).not.toMatch(/@admin|Landed|x\.test|<img/);
  }

  await repo.pushToMain({ [SETTINGS]: "ignore: src/db.ts\n" });
  await guard.settle();
  expect([await first.labels(), await second.labels()]).toEqual([[], []]);

  await guard.land(first, second);
  expect((await repo.landed()).sort()).toEqual([1, 2]);
  expect(await second.labels()).toEqual(["guard:landed"]);
  expect(guard.errors()).toEqual([]);
});

test("with overlap set to block, only the younger card yields", async ({ repo, guard }) => {
  await repo.pushToMain({ ...APP, [SETTINGS]: "rules:\n  overlap: block\n" });
  const older = await repo.openPull(edit("connect", "first"));
  await guard.settle();
  const younger = await repo.openPull(edit("connect", "last"));

  await guard.land(younger);
  expect(await younger.labels()).toContain("guard:blocked");
  expect(await repo.landed()).toEqual([]);

  // A landing can reach a card that has no verdict yet, as after a retry.
  const { store, jobs } = guard.parts;
  const { id, repositoryId } = await guard.card(younger);
  await store.transaction((tx) => changeCard(tx, id, { kind: "retried" }));
  jobs.wake({ kind: "integrate", repositoryId });
  await guard.settle();
  expect(await repo.landed()).toEqual([]);

  await guard.land(older);
  expect(await repo.landed()).toEqual([1, 2]);
});
