// Overrides stay with people: no tool forces a clean-up or accepts a stale base.
import { z } from "zod";
import { withOwnBranch } from "../client/own-branch.js";
import { Rejection } from "../model/rejection.js";
import { cleanupSchema } from "../model/worktree/cleanup.js";
import { isRefusal, manifestSchema } from "../model/worktree/manifest.js";
import { cleanUpWorktree } from "../worktrees/cleanup.js";
import { createWorktree } from "../worktrees/create.js";
import { withWorkspace } from "../worktrees/workspace.js";
import { BackgroundTasks, LONGEST_WAIT_SECONDS } from "./background-tasks.js";
import { branchInput, type ToolRegistry } from "./tool-registry.js";

export function addWorktreeTools(registry: ToolRegistry): void {
  const { repo, remote, target } = registry.options;
  const creations = new BackgroundTasks<Awaited<ReturnType<typeof createWorktree>>>({
    keepsResults: true,
    isCancellable: true,
  });
  registry.onClose(() => creations.close());

  registry.add("create_worktree", {
    title: "Create a worktree for a task",
    description:
      "Creates a new branch on the target's present commit, in a folder of its own, and answers with its `path`. Work only in that folder, and pass this `branch` to the other tools. It runs the set-up command; if `setUp` is `failed`, `error` says why. A branch or path that is taken is refused. After 45 seconds it asks you to call again, and goes on meanwhile. Cancelling stops the set-up, and another call finishes it.",
    input: z.strictObject({
      branch: z.string().describe("The new branch's name"),
      base: z.string().nullish().describe("The branch to start from. By default the target"),
    }),
    output: manifestSchema.shape,
    annotations: { destructiveHint: false },
    async run({ branch, base }, call) {
      const progress = await creations.join(branch, LONGEST_WAIT_SECONDS * 1000, call, (signal) =>
        withWorkspace(repo, (workspace) => createWorktree(workspace, { branch, base: base ?? target, remote, signal })),
      );
      if (!("result" in progress)) throw new Error("The worktree is still being created. Call again to wait for it.");
      const outcome = progress.result;
      if (isRefusal(outcome)) throw new Rejection("conflict", outcome.message);
      return outcome;
    },
  });

  registry.add("preview_worktree_cleanup", {
    title: "See whether a worktree could be removed",
    description:
      "Lists what stands in the way of removing a managed worktree, its ignored files, and which of them would be `kept` aside. It removes nothing. Landing removes the worktree when that is safe; only a person may override a blocker.",
    input: z.strictObject(branchInput),
    output: cleanupSchema.shape,
    annotations: { readOnlyHint: true },
    run: ({ branch }) =>
      withOwnBranch(registry.on(branch), (_, { name }) =>
        withWorkspace(repo, (workspace) => cleanUpWorktree(workspace, { branch: name, dryRun: true })),
      ),
  });
}
