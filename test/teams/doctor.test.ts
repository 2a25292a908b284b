import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { diagnose } from "../../src/github/doctor/diagnose.js";
import { parseEnvironment } from "../../src/model/environment.js";
import { addRuleset, rules } from "../support/branch-rules.js";
import { run } from "../support/cli.js";
import { writesBy } from "../support/requests.js";
import { SETTINGS, scene } from "../support/story.js";

scene("says whether a landing would be accepted, and names each fix", async ({ repo, sandbox, folder }) => {
  const env = { ...sandbox.env, GUARD_DATA_DIR: join(folder, "data") };
  const troubles = async (name = repo.name, more = {}) =>
    (await diagnose(parseEnvironment({ ...env, ...more }), name)).remarks
      .filter(({ status }) => status !== "ok")
      .map(({ status, message, fix }) => `${status}: ${message} ${fix}`);
  expect(await troubles()).toEqual([]);

  await addRuleset(repo, [rules.approvals(), rules.linearHistory], { name: "Main", adminBypass: true });
  const refused = await run(["doctor", `https://github.com/${repo.name}.git`], { env });
  expect(refused.code).toBe(1);
  expect(refused.stdout.split("\n").slice(-3).join("\n")).toMatchInlineSnapshot(`
    "fail  target       A landing on \`main\` with \`strategy: merge\` and \`land_via: push\` would be refused. The ruleset \`Main\` forbids merge commits.
                       Fix: Set \`strategy: squash\` and \`land_via: api\` on the settings page or in \`.github/integration-guard.yml\` (or \`.yaml\`).
    "
  `);

  await repo.pushToMain({ [SETTINGS]: "strategy: squash\nland_via: api\n" });
  const accepted = await run(["doctor", repo.name, "--json"], { env });
  expect([accepted.code, JSON.parse(accepted.stdout)]).toMatchObject([
    0,
    {
      ok: true,
      targets: [{ target: "main", way: { strategy: "squash" }, lands: "always", misfits: [], ways: expect.any(Array) }],
    },
  ]);

  await addRuleset(repo, [rules.checks(["test"], { strict: true })], { adminBypass: true });
  sandbox.setPermissions(repo.name, { workflows: null, checks: "read" });
  sandbox.unsubscribe("status");
  expect(await troubles()).toEqual([
    expect.stringMatching(/^warn: The App does not hear `status`/),
    expect.stringMatching(/^fail: The installation lacks `checks: write`/),
    expect.stringMatching(/^warn: The installation lacks `workflows: write`/),
    expect.stringMatching(/^warn: .* for some branches only/),
  ]);

  await repo.pushToMain({ [SETTINGS]: "strategy: rebase\n" });
  expect(await troubles()).toContainEqual(expect.stringContaining("is invalid at line 1, `strategy`"));
  expect(await troubles("acme/other")).toContainEqual(expect.stringContaining("not installed on `acme/other`"));
  expect(await troubles(repo.name, { APP_ID: "999" })).toEqual([expect.stringContaining("did not accept the App")]);
  expect(await troubles(repo.name, { WEBHOOK_SECRET: "" })).toEqual([
    expect.stringContaining("Not set: WEBHOOK_SECRET"),
  ]);
  expect([writesBy(sandbox), existsSync(env.GUARD_DATA_DIR)]).toEqual([[], false]);
});
