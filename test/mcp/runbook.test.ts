// The runbook in docs/agents.md.
import { expect } from "vitest";
import { run } from "../support/cli.js";
import { APP, edit } from "../support/declarations.js";
import { test } from "../support/story.js";
import { scratchFolder, WorkTree } from "../support/work-tree.js";
import { Agent } from "./agent.js";

test("two agents side by side are warned, land with no rebase, and keep what the other relies on", {
  timeout: 300_000,
}, async ({ sandbox, repo, guard }) => {
  await repo.pushToMain(APP);
  sandbox.takeTurns(undefined);
  const [one, two] = await Promise.all(
    ["one", "two"].map(async (login) => {
      const account = await repo.addPerson(login, "push");
      const tree = new WorkTree(await scratchFolder());
      await tree.git("clone", "--quiet", "--template=", sandbox.cloneUrl(repo.name, account), ".");
      return Agent.start(tree, { GUARD_URL: guard.url, GITHUB_TOKEN: account.token });
    }),
  );
  await expect(one.call("declare_agent_work", { intent: "Lost" })).rejects.toThrow(
    /`main` is the target.*\n- `main` in/,
  );

  // Round one: both work in one file.
  await Promise.all([one.tree.startBranch("pool"), two.tree.startBranch("drain")]);
  expect(await one.call("declare_agent_work", { intent: "Pool connections", files: ["src/db.ts"] })).toMatchObject({
    mode: "service",
    conflicts: [],
  });
  expect(await two.call("declare_agent_work", { intent: "Drain on exit", files: "src/" })).toMatchObject({
    conflicts: [{ branch: "pool", agent: "one", intent: "Pool connections", files: ["src/db.ts"] }],
  });
  await one.tree.write(edit("connect"));
  await expect(one.call("complete_workspace_card")).rejects.toThrow("1 uncommitted file: `src/db.ts`");
  const heads = [await one.tree.commit({}), await two.tree.commit(edit("disconnect"))];
  expect(await one.call("check_integration")).toMatchObject({
    verdict: { outcome: "clear", head: heads[0] },
    conflicts: [{ branch: "drain" }],
  });

  const done = await Promise.all([one.complete(), two.complete()]);

  expect(done).toMatchObject([{ outcome: "done" }, { outcome: "done" }]);
  for (const [index, { commit }] of done.entries())
    expect(await repo.remote("rev-parse", `${commit}^2`)).toBe(heads[index]);
  expect(await one.complete()).toMatchObject({ outcome: "done", commit: done[0].commit });
  expect((await repo.landed()).sort()).toEqual([1, 2]);

  // Round two: one changes what the other relies on.
  await guard.settle();
  for (const [{ tree }, branch] of [
    [one, "signup"],
    [two, "retry"],
  ])
    await tree.shell(`git fetch -q && git switch -q -c ${branch} origin/main`);
  await one.call("declare_agent_work", { intent: "Add sign-up", dependencies: ["src/db.ts#connect"] });
  expect(await two.call("declare_agent_work", { intent: "Retry", symbols: ["connect"] })).toMatchObject({
    conflicts: [{ branch: "signup", theyRelyOn: ["src/db.ts#connect"] }],
  });
  await two.tree.commit(edit("connect", "last"));
  const tip = await repo.tip();

  const heldBack = {
    outcome: "waiting",
    pull: 3,
    waitsFor: expect.stringContaining("`signup`, which relies on what this changes"),
  };
  await expect.poll(() => two.call("complete_workspace_card", { wait_seconds: 3 })).toMatchObject(heldBack);
  await guard.settle();
  expect(await repo.tip()).toBe(tip);
  const status = await run(["status"], {
    cwd: one.tree.path,
    env: { GUARD_URL: guard.url, GH_TOKEN: sandbox.admin.token },
  });
  expect(status.stdout).toMatch(/\(service mode\).*#3 retry +queued.*waiting up to 30 minutes/s);

  expect(await two.call("wait_for_card", { wait_seconds: 1 })).toMatchObject(heldBack);

  await one.tree.commit(edit("createUser"));
  expect(await one.complete()).toMatchObject({ outcome: "done", pull: 4 });
  await guard.settle();
  expect((await repo.landed()).slice(2)).toEqual([4, 3]);
  expect(await two.call("wait_for_card")).toMatchObject({ outcome: "done", commit: await repo.tip() });

  // One that was blocked does as it is told, and lands.
  await one.tree.startBranch("audit");
  await one.call("declare_agent_work", { dependencies: "connect" });
  await one.tree.commit({ "audit.txt": "Audit.\n" });
  const blocked = await one.complete();
  expect(blocked).toMatchObject({ outcome: "blocked", verdict: { findings: [{ rule: "declared-dependency" }] } });
  await one.tree.shell(/`(git [^`]+)`/.exec(blocked.verdict.findings[0].next)[1]);
  expect(await one.complete()).toMatchObject({ outcome: "done", pull: 5 });
  expect(await repo.lostCommits()).toEqual([]);
  expect(guard.errors()).toEqual([]);
});
