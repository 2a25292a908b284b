import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { Machine, writeScript } from "../local/fixture.js";
import { SETTINGS, test } from "../support/story.js";
import { scratchFolder, WorkTree } from "../support/work-tree.js";
import { Agent } from "./agent.js";

const COMPLETE = { name: "complete_workspace_card", arguments: {} };

test("tools are listed as strict clients want them, and a call cancelled during the pre-push hook pushes nothing", async () => {
  const machine = await Machine.create();
  const [began, go] = [join(machine.root, "began"), join(machine.root, "go")];
  const hook = `touch '${began}'; until [ -e '${go}' ] || [ ! -e '${began}' ]; do sleep 0.1; done`;
  await writeScript(join(machine.primary.path, ".git/hooks/pre-push"), hook);
  const agent = await Agent.start(await machine.worktree("task", { "b.txt": "b\n" }));
  const { tools } = await agent.client.listTools();
  expect(JSON.stringify(tools)).not.toMatch(/"\$schema"|"definitions"/);
  const inputs = tools.map(({ inputSchema }) => inputSchema);
  expect(JSON.stringify(inputs)).not.toMatch(/"anyOf"|"type":\[/);
  expect(inputs[0].properties.files).toEqual({
    type: "array",
    items: { type: "string" },
    description: expect.any(String),
  });
  expect(tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name)).toEqual([
    "release_agent_work",
    "complete_workspace_card",
  ]);

  const cancelling = new AbortController();
  const call = agent.client.callTool(COMPLETE, undefined, { signal: cancelling.signal });
  await expect.poll(() => existsSync(began)).toBe(true);
  cancelling.abort();
  await expect(call).rejects.toThrow();
  await expect.poll(async () => (await agent.call("get_card")).isRequested).toBe(false);
  await writeFile(go, "");
  await expect.poll(async () => (await agent.call("get_card")).state).toBe("working");

  expect(await machine.landedFiles()).toEqual(["a.txt"]);
  expect(await agent.complete()).toMatchObject({ outcome: "done" });
});

test("cancelling create_worktree stops its set-up, and the next call finishes it", async () => {
  const machine = await Machine.create();
  const began = join(machine.root, "began");
  await machine.primary.git(
    "config",
    "integration-guard.setup",
    `[ -e '${began}' ] || { touch '${began}'; sleep 600; }`,
  );
  const [agent, cancelling] = [await Agent.start(machine.primary), new AbortController()];
  const create = { name: "create_worktree", arguments: { branch: "task" } };
  const call = agent.client.callTool(create, undefined, { signal: cancelling.signal });
  await expect.poll(() => existsSync(began)).toBe(true);

  cancelling.abort();

  await expect(call).rejects.toThrow();
  // A call that came along with the cancellation would take the work over.
  await agent.client.ping();
  expect(await agent.call(create.name, create.arguments)).toMatchObject({ setUp: "done" });
});

test("through the service, a call says what it waits for, and cancelling it withdraws the request", async ({
  sandbox,
  repo,
  guard,
}) => {
  await repo.pushToMain({ [SETTINGS]: "checks:\n  required: [build]\n" });
  sandbox.takeTurns(undefined);
  const tree = new WorkTree(await scratchFolder());
  await tree.git("clone", "--quiet", "--template=", sandbox.cloneUrl(repo.name, sandbox.admin), ".");
  await tree.startBranch("task");
  await tree.commit({ "task.txt": "Work.\n" });
  const agent = await Agent.start(tree, { GUARD_URL: guard.url, GITHUB_TOKEN: sandbox.admin.token });

  const cancelling = new AbortController();
  const onprogress = ({ message }) => message?.includes("waiting for checks: `build`") && cancelling.abort();
  await expect(agent.client.callTool(COMPLETE, undefined, { signal: cancelling.signal, onprogress })).rejects.toThrow();

  await expect.poll(() => agent.call("get_card")).toMatchObject({ state: "working", isRequested: false });
  expect(guard.errors()).toEqual([]);
});
