// test/model/ways.test.ts has every cell of the table. These show that the rules are read, and that GitHub agrees.
import { expect } from "vitest";
import { rules } from "../support/branch-rules.js";
import type { Repo } from "../support/repo.js";
import { approve } from "../support/reviews.js";
import { column, list, locked, ok, ruleset, unlock, WAYS } from "../support/rules-by-way.js";
import { ScriptedCi } from "../support/scripted-ci.js";
import { SETTINGS, test } from "../support/story.js";

/** `open` asks to land a pull request that is approved, green, unsigned and behind. */
async function landingBy(repo: Repo, way: string) {
  const start = await repo.tip();
  await repo.pushToMain({ [SETTINGS]: JSON.stringify(WAYS[way]) });
  const ci = new ScriptedCi(repo, undefined, (branch) => branch !== "main");
  return {
    ci,
    async open() {
      const pull = await repo.openPull({ "a.txt": "a\n" }, { from: start });
      await Promise.all([ci.finish(), approve(pull, await repo.addPerson("reviewer", "push"))]);
      await pull.say("/guard land");
      return pull;
    },
  };
}

test.for(Object.keys(WAYS))("%s lands under all the rules that allow it, at once", async (way, { repo, guard }) => {
  const { ci, open } = await landingBy(repo, way);
  for (const { rule, outcome } of column(way)) if (outcome === ok) await rule.impose(repo);

  const pull = await open();
  await ci.settle(guard);

  expect([await repo.landed(), guard.errors()]).toEqual([[1], []]);
  expect(await pull.read()).toMatchObject({ state: "closed", merged: !/squash, (push|tested)/.test(way) });
});

// Between them these meet every rule, and need to know that the branch is behind and that it is unsigned.
test.for([
  ["squash, push", /./],
  ["merge, api", /up to date|signed|linear/],
] as const)(
  "%s is held by each rule that forbids it, and the fix is named",
  async ([way, names], { repo, guard, sandbox }) => {
    const cells = column(way).filter(({ name, outcome }) => outcome !== ok && names.test(name));
    const { open } = await landingBy(repo, way);
    let lift = await cells[0].rule.impose(repo);
    const pull = await open();

    for (const [index, { name, outcome }] of cells.entries()) {
      expect(await pull.comment(), name).toContain(outcome);
      const next = cells[index + 1];
      if (!next) break;
      // The pull request hears of the change through the retry, which reads the rules anew.
      sandbox.webhooks.paused = true;
      const liftLast = lift;
      lift = await next.rule.impose(repo);
      await liftLast();
      sandbox.webhooks.paused = false;
      await pull.say("/guard retry");
    }

    expect([await repo.landed(), guard.errors()]).toEqual([[], []]);
  },
);

test("the events of a ruleset and of classic protection are enough to have a held card weighed again", async ({
  repo,
  guard,
}) => {
  const liftRuleset = await ruleset([rules.restrictUpdates]).impose(repo);
  const unlockBranch = await locked.impose(repo);
  const pull = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(pull);

  await liftRuleset();
  await guard.settle();
  expect(await pull.comment()).toContain(unlock);
  expect(await pull.comment()).not.toContain(list);

  await unlockBranch();
  await guard.settle();
  expect([await repo.landed(), guard.errors()]).toEqual([[1], []]);
});
