import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { listCheckouts } from "../../src/git/checkouts.js";
import { Machine, writeScript } from "../local/fixture.js";

test("lists the worktrees though another process is in the middle of adding one", async () => {
  const machine = await Machine.withoutRemote();
  await machine.worktree("task");
  const { repository } = (await machine.guard()).workspace;
  const realGit = execFileSync("sh", ["-c", "command -v git"]).toString().trim();
  const link = join(repository.commonDir, "worktrees/task/commondir");
  await machine.primary.shell(`: > '${link}'`);
  // The other process writes the file once git has failed on it.
  await writeScript(join(machine.root, "bin/git"), `'${realGit}' "$@" || { echo ../.. > '${link}'; exit 128; }`);
  vi.stubEnv("PATH", `${join(machine.root, "bin")}:${process.env.PATH}`);

  expect(await listCheckouts(repository)).toMatchObject([{ branch: "main" }, { branch: "task" }]);
});
