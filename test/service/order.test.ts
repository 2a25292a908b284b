import { expect } from "vitest";
import { APP, edit, guardBlock } from "../support/declarations.js";
import { SETTINGS, test, withoutIds } from "../support/story.js";

const relyingOn = (name) => ({ body: guardBlock(`dependencies: ${name}`) });

test("`after` keeps order, a cycle and a wrong number are named, and an unreadable block stops its card", async ({
  repo,
  guard,
}) => {
  const first = await repo.openPull({ "1.txt": "1\n" }, { body: "Depends-On: #2" });
  const second = await repo.openPull({ "2.txt": "2\n" }, { body: guardBlock("after: [1]") });
  await guard.land(first, second);
  expect(await first.comment()).toContain("#1 after #2 after #1");
  expect(await second.comment()).toContain("#2 after #1 after #2");

  await second.update({ body: guardBlock("after: [99]") });
  await guard.settle();
  expect((await first.check()).title).toBe("Clear, waiting for #2 to land");
  expect(await second.comment()).toContain("#99 is no pull request here");

  await second.update({ body: `Text.\r\n${guardBlock("after: #1")}` });
  await guard.settle();
  expect(withoutIds(await second.comment())).toMatchInlineSnapshot(`
    "### Blocked from landing on \`main\`

    **bad-declaration**: The declaration in the pull request's description cannot be read: line 3 (\`after: #1\`): YAML would drop everything from the # on; write after: \\[12\\], with no #.

    - Next: Mend line 3 of the pull request's description. No new commit is needed.
    - If this is intended, a person with write access can comment \`/guard accept <id> <reason>\`.

    Each push is judged afresh, and the request to land stands.

    - Also waiting for #99 to land. This is declared to land after others, but #99 is no pull request here. Mend \`after\` or the \`Depends-On\` line."
  `);
  expect(await repo.landed()).toEqual([]);

  await second.update({ body: "Nothing declared." });
  await guard.settle();
  expect(await repo.landed()).toEqual([2, 1]);
  expect(guard.errors()).toEqual([]);
});

test("a change waits 30 minutes at most for work that relies on it, which then has to merge the target in", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain(APP);
  const relier = await repo.openPull(edit("createUser"), relyingOn("connect"));
  await guard.settle();
  const change = await repo.openPull(edit("connect"));

  await guard.land(change);
  expect((await change.check()).title).toContain("waiting up to 30 minutes for #1");
  await guard.wait(29 * 60);
  await guard.sweep();
  expect(await repo.landed()).toEqual([]);
  await guard.wait(60);
  expect(await repo.landed()).toEqual([2]);

  await guard.land(relier);
  expect(await relier.verdict()).toMatchObject({ findings: [{ rule: "declared-dependency", causes: [{ pull: 2 }] }] });
  await repo.tree.switchTo(relier.branch);
  await repo.tree.shell(/`(git [^`]+)`/.exec(await relier.comment())[1]);
  await relier.publish();
  await guard.settle();
  expect(await repo.landed()).toEqual([2, 1]);
  expect(guard.errors()).toEqual([]);
});

test.for(["warn", "block"])(
  "two cards that rely on each other do not deadlock under %s: one lands, and the other is told to look",
  async (level, { repo, guard }) => {
    await repo.pushToMain({ ...APP, [SETTINGS]: `rules:\n  reserved-dependency: ${level}\n` });
    const pulls = [
      await repo.openPull(edit("connect"), relyingOn("createUser")),
      await repo.openPull(edit("createUser"), relyingOn("connect")),
    ];
    await guard.settle();

    await guard.land(...pulls);

    const landed = await repo.landed();
    expect(landed).toHaveLength(1);
    expect(await pulls.find(({ number }) => number !== landed[0]).comment()).toContain("declared-dependency");
  },
);

test("a stranger's declaration holds nobody back, and its made-up numbers cost few requests", async ({
  sandbox,
  repo,
  guard,
}) => {
  const after = Array.from({ length: 200 }, (_, n) => 1000 + n);
  const body = guardBlock('dependencies: "**"', `after: [${after}]`);
  await repo.openPull({ "a.txt": "a\n" }, { by: await repo.addPerson("outsider", "pull"), fork: true, body });
  await guard.settle();

  await guard.land(await repo.openPull({ "b.txt": "b\n" }));

  expect(await repo.landed()).toEqual([2]);
  expect(new Set(sandbox.requests.flatMap(({ path }) => /\/pulls\/1\d{3}$/.exec(path) ?? [])).size).toBe(5);
});
