import { expect, onTestFinished, test, vi } from "vitest";
import { Heartbeats } from "../../src/mcp/heartbeats.js";
import { Rejection } from "../../src/model/rejection.js";
import { Machine } from "../local/fixture.js";
import { run } from "../support/cli.js";
import { APP, edit } from "../support/declarations.js";
import { WorkTree } from "../support/work-tree.js";
import { Agent } from "./agent.js";

test("with no server, one MCP process takes a task from a new worktree to the remote, and sees other worktrees' work", async () => {
  const machine = await Machine.create(APP);
  const silent = await machine.worktree("silent", edit("connect", "last"));
  const agent = await Agent.start(machine.primary);
  const branch = "pool";

  const tree = new WorkTree((await agent.call("create_worktree", { branch })).path);
  expect(await agent.call("declare_agent_work", { branch, intent: "Pool", symbols: "connect" })).toMatchObject({
    mode: "local",
    conflicts: [{ branch: "silent", symbols: ["connect"] }],
  });
  await expect(agent.call("declare_agent_work", { branch, symbol: "x" })).rejects.toThrow("unknown key");
  await expect(agent.call("complete_workspace_card", { branch_name: branch })).rejects.toThrow("branch_name");
  expect(await agent.call("heartbeat_agent_work", { branch })).toMatchObject({ declaration: { intent: "Pool" } });
  await tree.commit(edit("connect"));
  expect((await agent.call("list_agent_work")).cards).toMatchObject(
    [
      { branch: "silent", path: silent.path, files: ["src/db.ts"], overlaps: [{ branch }] },
      { branch, path: tree.path, intent: "Pool", state: "working" },
    ].sort((a, b) => a.branch.localeCompare(b.branch)),
  );
  const { blockers } = await agent.call("preview_worktree_cleanup", { branch });
  expect(blockers.map(({ code }) => code)).toContain("unmerged");

  const done = await agent.complete({ branch });

  expect(done).toMatchObject({ outcome: "done", commit: await machine.tip(), worktree: { removed: true } });
  expect(await agent.complete({ branch })).toMatchObject({ outcome: "done", commit: done.commit });
  expect(await agent.call("release_agent_work", { branch })).toMatchObject({ released: false });
});

test("`declare` and `status` share what they know between worktrees, and a bad file changes nothing", async () => {
  const machine = await Machine.create(APP);
  const [a, b] = [await machine.worktree("a"), await machine.worktree("b", { "notes.md": "Notes.\n" })];
  await machine.primary.write({
    "good.yml": "\ufeffIntent: Write notes\r\nfiles: '*.md'\r\n",
    "empty.yml": "",
    "bad.yml": "intent: x\nafter: #3\n",
  });
  const declare = (file) => run(["declare", "--declaration", `${machine.primary.path}/${file}`], { cwd: a.path });

  expect((await declare("good.yml")).stdout).toContain("also works in `notes.md`");
  expect(await declare("bad.yml")).toMatchObject({ code: 2, stderr: expect.stringContaining("line 2") });

  expect(await declare("empty.yml")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Say what the work is"),
  });

  const { mode, cards } = JSON.parse((await run(["status", "--json"], { cwd: b.path })).stdout);
  expect(mode).toBe("local");
  expect(cards.find(({ branch }) => branch === "b").overlaps).toMatchObject([{ branch: "a", intent: "Write notes" }]);
});

test("GUARD_URL with no token is an error, and nothing lands locally", async () => {
  const machine = await Machine.create();
  const [tree, tip] = [await machine.worktree("a", { "b.txt": "b\n" }), await machine.tip()];

  const env = { GUARD_URL: "http://127.0.0.1:1", GH_CONFIG_DIR: machine.root, HOME: machine.root };
  const landing = await run(["land", "a"], { cwd: tree.path, env });

  expect(landing).toMatchObject({ code: 2, stderr: expect.stringContaining("no GitHub token") });
  expect(await machine.tip()).toBe(tip);
});

test("heartbeats go on through an outage, and end with the declaration", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const answers = [undefined, new Error("The service is down."), undefined, new Rejection("missing", "It has landed.")];
  let beats = 0;
  new Heartbeats(async () => answers[beats++] && Promise.reject(answers[beats - 1])).start("a");

  await vi.advanceTimersByTimeAsync(10 * 60_000);

  expect(beats).toBe(answers.length);
});
