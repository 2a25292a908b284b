import type { GitDir } from "../../git/git-dir.js";
import { type LoggedCommit, mergeBases } from "../../git/history.js";
import { readText } from "../../git/objects.js";
import { mergeCommitsBehind, withReadOnlyObjects } from "../../git/past.js";
import { GitError, runGit } from "../../git/run.js";
import { listFiles } from "../../git/trees.js";
import { openUserRepository, resolveCommit, type UserRepository } from "../../git/user-repository.js";
import { noSuchTarget } from "../../messages/replay.js";
import { type ConflictReplay, likenessOf, type ReplayedConflict, summaryOf } from "../../model/conflict-replay.js";
import { UserError } from "../../model/user-error.js";
import { mergeAndSettle } from "../resolvers/settle.js";
import { secondsSince } from "./rejudge.js";
import type { ReplayRequest } from "./replay.js";

/** What the resolvers make of past merge commits, beside what their authors committed. It runs no rule. */
export async function replayConflicts(request: ReplayRequest): Promise<ConflictReplay> {
  const start = performance.now();
  const { last, onProgress, signal } = request;
  const repository = await openUserRepository(request.repo);
  const tips = await tipsOf(repository, request.target);
  const conflicts: ReplayedConflict[] = [];
  let [merges, skipped] = [0, 0];
  await withReadOnlyObjects(repository, async (git) => {
    const past = await mergeCommitsBehind(git, tips, last);
    for (const [index, merge] of past.entries()) {
      onProgress?.({ commit: merge.commit, title: merge.subject }, index, past.length);
      // A shallow or partial clone lacks what some merges need, and Ctrl-C also ends git.
      const result = await replayed(git, merge).catch((error) =>
        error instanceof GitError || signal?.aborted ? undefined : Promise.reject(error),
      );
      if (signal?.aborted) break;
      if (!result) skipped++;
      else merges++;
      if (result?.files.length) conflicts.push(result);
    }
  });
  const summary = summaryOf(merges, skipped, conflicts);
  const isInterrupted = signal?.aborted ?? false;
  return { schema: "conflict-replay/v1", conflicts, summary, isInterrupted, seconds: secondsSince(start) };
}

/** Most conflicts are resolved on a branch that is later squashed, so by default every ref counts. */
async function tipsOf(repository: UserRepository, target: string | undefined): Promise<string[]> {
  if (target !== undefined) {
    const tip = await resolveCommit(repository, target);
    if (tip === undefined) throw new UserError(noSuchTarget(target));
    return [tip];
  }
  const { stdout } = await runGit(["rev-list", "--no-walk", "--exclude=refs/stash", "--all"], { cwd: repository.path });
  return stdout.toString().split("\n").filter(Boolean);
}

async function replayed(git: GitDir, merge: LoggedCommit): Promise<ReplayedConflict | undefined> {
  const { commit, subject: title, parents } = merge;
  // Its author stood on the branch, and merged the target in.
  const [head = "", target = ""] = parents;
  if ((await mergeBases(git, target, head)).length === 0) return undefined;
  const { tree, resolved, declined } = await mergeAndSettle(git, { target, head }, "safe");
  const textAt = async (source: string, path: string) => {
    const file = (await listFiles(git, source, [path])).find((entry) => entry.path === path);
    return file ? readText(git, file.oid) : "";
  };
  const files: ReplayedConflict["files"] = [];
  for (const [path, reason] of declined) files.push({ path, outcome: "declined", reason });
  for (const path of new Set(resolved.map((resolution) => resolution.path))) {
    files.push({ path, outcome: likenessOf(await textAt(tree, path), await textAt(commit, path)) });
  }
  return { commit, title, target, head, files };
}
