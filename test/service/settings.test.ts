import { expect } from "vitest";
import { Agent } from "../mcp/agent.js";
import { apiOf } from "../support/api.js";
import { run } from "../support/cli.js";
import { SETTINGS, test } from "../support/story.js";

test("an invalid file stops every card but the one that mends it, and says where it is wrong", async ({
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: "checks:\n  requierd: []\n" });
  const waiting = await repo.openPull({ "a.txt": "a\n" });
  const mend = await repo.openPull({ [SETTINGS]: ["requierd", "required"] });
  await guard.land(waiting);
  expect(await repo.landed()).toEqual([]);
  expect(await waiting.comment()).toMatchInlineSnapshot(`
    "### Blocked from landing on \`main\`

    **bad-settings** at \`.github/integration-guard.yml:2\`: Nothing can land while \`.github/integration-guard.yml\` is invalid at line 2, \`checks.requierd\`: unknown key; use one of required, timeout\\_minutes, parallel\\_runs.

    - Next: Land a change that corrects that line. This branch needs no change.

    Each push is judged afresh, and the request to land stands."
  `);

  await guard.land(mend);

  expect(await repo.landed()).toEqual([2, 1]);
});

test("a card that would break the file is blocked at that line", async ({ repo, guard }) => {
  const pull = await repo.openPull({ [SETTINGS]: "# Ours.\ntargets: release/*\n" });

  await guard.land(pull);

  expect(await repo.landed()).toEqual([]);
  expect(await pull.annotations()).toMatchObject([{ path: SETTINGS, start_line: 2, title: "bad-settings" }]);
});

test("breaking the file loses no card and no request, even over a restart", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: "targets: [main, release]\n" });
  await repo.pushRef("main:refs/heads/release");
  const pull = await repo.openPull({ "a.txt": "a\n" }, { target: "release" });
  await pull.label("guard:hold");
  await guard.land(pull);
  await repo.pushToMain({ [SETTINGS]: "targets: [main, release\n" });
  await guard.settle();
  await guard.stop();
  await guard.start();
  await pull.unlabel("guard:hold");
  await guard.settle();
  expect(await repo.landed("release")).toEqual([]);

  await repo.pushToMain({ [SETTINGS]: "targets: [main, release]\n" });
  await guard.settle();

  expect(await repo.landed("release")).toEqual([1]);
});

test("an agent's check goes by the settings that were made on the page", async ({ repo, guard, sandbox }) => {
  await apiOf(guard)("PUT", "/settings", { version: 0, values: { "rules.conflict-marker": "warn" } });
  await repo.tree.startBranch("task");
  await repo.tree.commit({ "a.txt": "<<<<<<< HEAD\n" });
  const env = { GUARD_URL: guard.url, GITHUB_TOKEN: sandbox.admin.token };
  const warned = { outcome: "clear", findings: [{ rule: "conflict-marker", severity: "warn" }] };

  expect((await (await Agent.start(repo.tree, env)).call("check_integration")).verdict).toMatchObject(warned);
  expect(JSON.parse((await run(["check", "--json"], { cwd: repo.tree.path, env })).stdout)).toMatchObject(warned);
});

test("a file that ends in .yaml is obeyed", async ({ repo, guard }) => {
  await repo.pushToMain({ ".github/integration-guard.yaml": "mode: check-only\n" });
  await guard.land(await repo.openPull({ "a.txt": "a\n" }));
  expect(await repo.landed()).toEqual([]);
});

test("an ignore of the root folder is named, and a card can mend it", async ({ repo, guard }) => {
  await repo.pushToMain({ [SETTINGS]: 'ignore: ["./"]\n' });
  const waiting = await repo.openPull({ "a.txt": "a\n" });
  await guard.land(waiting);
  expect(await waiting.comment()).toContain("`ignore`: an entry names the whole repository");

  await guard.land(await repo.openPull({ [SETTINGS]: ["./", "./dist"] }));

  expect(await repo.landed()).toEqual([2, 1]);
  expect(guard.errors()).toEqual([]);
});
