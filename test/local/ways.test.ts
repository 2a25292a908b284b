import { expect, test } from "vitest";
import { Machine, SETTINGS } from "./fixture.js";

test("land squashes a stack, and deletes a branch that is not checked out", async () => {
  const machine = await Machine.create({ [SETTINGS]: "strategy: squash\ndelete_branch: true\n" });
  const parent = await machine.worktree("parent", { "b.txt": "b\n", "scaffold.txt": "temporary\n" });
  await machine.worktree("child", { "b.txt": "better\n", "scaffold.txt": null }, "parent");
  await machine.primary.git("worktree", "remove", parent.path);

  for (const branch of ["parent", "child", "child"]) expect((await machine.land(branch)).state).toBe("done");

  expect(await machine.inRemote("log", "--format=%s", "main")).toBe("Work on child\nWork on parent\nStart");
  expect(await machine.landedFiles()).toEqual([SETTINGS, "a.txt", "b.txt"]);
  expect(await machine.primary.git("branch", "--format=%(refname:short)")).toBe("child\nmain");
});

test("land refuses the settings that plain git cannot honour, even those that it has only just fetched", async () => {
  const machine = await Machine.create();
  await machine.worktree("task", { "b.txt": "b\n" });

  for (const setting of ["test_merge: true", "mode: check-only", "land_via: api", "reviews.required: 1"]) {
    const tip = await machine.pushElsewhere({ [SETTINGS]: `${setting}\n` });
    expect(await machine.land("task")).toMatchObject({
      state: "blocked",
      reason: expect.stringContaining(`\`${setting}\``),
    });
    expect(await machine.inRemote("for-each-ref", "--format=%(objectname)")).toBe(tip);
  }
});

test("a refusal names the settings file as it was saved", async () => {
  const machine = await Machine.create({ ".github/integration-guard.yaml": "mode: check-only\n" });
  await machine.worktree("task", { "b.txt": "b\n" });

  expect((await machine.land("task")).reason).toContain("`.github/integration-guard.yaml` says");
});
