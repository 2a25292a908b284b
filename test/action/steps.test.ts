import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { prepareWorkflowCheck } from "../../src/github/workflow-check.js";
import { check } from "../../src/guard/observe/check.js";
import { addRuleset, rules } from "../support/branch-rules.js";
import { judge } from "../support/judge.js";
import { enqueue, groupCommit } from "../support/merge-queue.js";
import type { Pull } from "../support/pull.js";
import { scene } from "../support/story.js";
import { gitEnv, lines } from "../support/work-tree.js";
import { Runner } from "./runner.js";

const MESSAGES = { "en.json": lines("{", '"a": 1,', '"b": 1,', '"c": 1,', '"d": 1,', '"e": 1', "}") };
const keyBefore = (other: string, key: string) => ({
  "en.json": [`"${other}"`, `"${key}": 2,\n"${other}"`] as [string, string],
});

/** The sandbox has no `refs/pull/N/merge`, so this makes GitHub's merge. */
async function pullMerge({ repo, head, number }: Pull) {
  const tip = await repo.tip();
  const tree = await repo.remote("merge-tree", "--write-tree", tip, head);
  const commit = await repo.remote("commit-tree", tree, "-p", tip, "-p", head, "-m", `Merge ${head} into ${tip}`);
  await repo.remote("update-ref", `refs/pull/${number}/merge`, commit);
  return [commit, `refs/pull/${number}/merge`] as const;
}

scene("a pull request is judged from a shallow checkout, on the target as it is now", async ({ repo, folder }) => {
  const api = "export function ship(weight: number) {\n  return weight;\n}\n";
  await repo.pushToMain({ "tsconfig.json": "{}", "parcels.ts": api });
  const pull = await repo.openPull({ "checkout.ts": 'import { ship } from "./parcels";\n\nship(1);\n' });
  const runner = new Runner(repo, folder);
  const machine = await runner.checkOut(...(await pullMerge(pull)));
  await repo.pushToMain({ "parcels.ts": ["number)", "number, zone: string)"] }, "Ship by zone (#41)");
  await mkdir(join(machine.temp, "integration-guard/packages"), { recursive: true });
  await writeFile(join(machine.temp, "integration-guard/packages/fetched"), "");
  const state = () => Promise.all([repo.remote("for-each-ref"), machine.git("status", "--porcelain=2", "--branch")]);
  const before = await state();

  const job = await runner.runAction(machine, { pull_request: await pull.read() });

  expect(job.commands, job.log).toEqual([
    {
      command: "error",
      title: "type-conflict",
      file: "checkout.ts",
      line: "3",
      message: expect.stringMatching(/^#41 changed `ship`.*\nRun `git fetch origin && git merge origin\/main`/),
    },
  ]);
  expect(job.code).toBe(1);
  expect(job.summary).toMatch(/Blocked: 1 problem.*type-conflict.*Ship by zone/s);
  expect(job.summary).not.toContain("/guard");
  expect(await state()).toEqual(before);
  expect(runner.cache).toEqual([
    expect.stringMatching(/^integration-guard-build-Linux-X64-\w{40}$/),
    expect.stringMatching(/^integration-guard-types-\w{40}$/),
  ]);

  await machine.git("remote", "set-url", "origin", join(folder, "gone"));
  const again = await runner.runAction(machine, { pull_request: await pull.read() });

  expect(again).toMatchObject({ code: 2, commands: [{ message: expect.stringContaining("Could not fetch") }] });
  expect([job, again].map(({ ran }) => ran.includes("Build the Guard"))).toEqual([true, false]);
  expect(runner.cache).toHaveLength(2);
});

scene(
  "on the target's checkout, a fork's settled conflict passes with what to do",
  async ({ repo, folder, sandbox }) => {
    await repo.pushToMain(MESSAGES);
    const pull = await repo.openPull(keyBefore("c", "ours"), { fork: true, by: await repo.addPerson("guest", "pull") });
    const tip = await repo.pushToMain(keyBefore("c", "theirs"));
    const runner = new Runner(repo, folder);
    const event = { pull_request: await pull.read() };
    sandbox.interceptAll(
      ({ path }) => path.endsWith("/pulls/1"),
      () => new Response("{}", { status: 403 }),
    );

    const job = await runner.runAction(await runner.checkOut(tip, "refs/heads/main"), event);

    const advice = "GitHub still sees a conflict, which the Guard can settle. Run `integration-guard worktree update`";
    expect(job, job.log).toMatchObject({
      code: 0,
      commands: [
        { command: "warning", message: expect.stringContaining("description of #1") },
        { command: "warning", message: expect.stringContaining(advice) },
      ],
    });
    expect(job.summary).toMatch(/Clear.*GitHub still sees a conflict.*`en.json:4`: kept both/s);
  },
);

scene("a pushed branch is judged on the default branch", async ({ repo, folder }) => {
  const { head, branch } = await repo.openPull({ "notes.txt": ["line 5.", "ours"] });
  await repo.pushToMain({ "notes.txt": ["line 5.", "theirs"] });
  const runner = new Runner(repo, folder);
  const { workspace } = await runner.checkOut(head, `refs/heads/${branch}`);
  const GITHUB_EVENT_PATH = join(folder, "event.json");
  await writeFile(GITHUB_EVENT_PATH, JSON.stringify({ repository: { default_branch: "main" } }));

  const { request } = await prepareWorkflowCheck(workspace, { ...gitEnv, GITHUB_EVENT_PATH });

  expect((await check({ repo: workspace, ...request }, judge)).findings).toMatchObject([{ rule: "text-conflict" }]);
});

scene(
  "in a merge queue, a pull request is judged on those ahead of it, with its description",
  async ({ repo, folder }) => {
    await repo.pushToMain(MESSAGES);
    await addRuleset(repo, [rules.mergeQueue("SQUASH"), rules.checks(["test"])]);
    const [first, second] = [await repo.openPull(keyBefore("a", "same")), await repo.openPull(keyBefore("e", "same"))];
    for (const pull of [first, second]) {
      await pull.reportCheck("test", "success");
      await enqueue(pull);
    }
    await second.update({ body: "```guard\nfiles: [unclosed\n```" });
    const runner = new Runner(repo, folder);
    const runFor = async (pull: Pull, base_sha: string) => {
      const [head_sha, head_ref] = [
        await groupCommit(pull),
        `refs/heads/gh-readonly-queue/main/pr-${pull.number}-${base_sha}`,
      ];
      const merge_group = { head_sha, head_ref, base_sha, base_ref: "refs/heads/main" };
      return runner.runAction(await runner.checkOut(head_sha, head_ref), { merge_group });
    };

    const job = await runFor(second, await groupCommit(first));
    expect(job.commands.map(({ title }) => title).sort(), job.log).toEqual(["bad-declaration", "duplicate-key"]);
    expect(job.code).toBe(1);

    expect(await runFor(first, await repo.tip())).toMatchObject({ code: 0, commands: [] });

    // The branch has moved, and the queue has not noticed yet.
    await repo.remote("update-ref", "refs/pull/1/head", second.head);
    expect(await runFor(first, await repo.tip())).toMatchObject({
      code: 1,
      commands: [{ message: expect.stringContaining("not the merge of #1") }],
    });
  },
);
