// Turns a workflow's event and its checkout into what `check` needs.

import { declaredIn } from "../analysis/question.js";
import { userLines } from "../git/as-user.js";
import { fetchWithHistory } from "../git/pull-merge.js";
import { openUserRepository } from "../git/user-repository.js";
import { trackingRef } from "../git/user-transfer.js";
import type { CheckRequest } from "../guard/observe/check.js";
import { cannotFetch, descriptionNotRead } from "../messages/workflow.js";
import { NO_DECLARATIONS, withDescription } from "../model/declarations/on-card.js";
import { errorText } from "../model/redact.js";
import { branchNameOf } from "../model/ref-names.js";
import { UserError } from "../model/user-error.js";
import { readEvent, readPull, type WorkflowEvent, type WorkflowPull } from "./workflow-event.js";

export interface WorkflowCheck {
  request: Omit<CheckRequest, "repo">;
  /** The tree that a merge queue will land for the pull request. */
  queued?: { pull: number; tree: string };
  warnings: string[];
}

interface Sides {
  head: string;
  /** Absent where the event names no branch, so that `check` chooses as usual. */
  target?: { branch: string; commit: string };
  pull?: number;
  refspecs: string[];
}

/** It fetches both sides with their history, since a workflow's checkout holds one commit by default. */
export async function prepareWorkflowCheck(repo: string, env: NodeJS.ProcessEnv): Promise<WorkflowCheck> {
  const dir = { path: repo, env };
  const [event, { shallowFile }] = await Promise.all([readEvent(env), openUserRepository(repo)]);
  const { head, target, pull: number, refspecs } = sidesOf(event);
  if (shallowFile || refspecs.length > 0) {
    await fetchWithHistory(dir, refspecs, shallowFile !== undefined).catch((error: unknown) => {
      throw new UserError(cannotFetch(errorText(error)));
    });
  }
  const request = { head, target: target?.commit };
  if (number === undefined || !target) return { request, warnings: [] };

  const warnings: string[] = [];
  const present = await readPull(env, number).catch((error: unknown) => {
    warnings.push(descriptionNotRead(number, errorText(error)));
    return undefined;
  });
  const group = event.merge_group?.head_sha;
  const [tree] = group ? await userLines(dir, ["rev-parse", `${group}^{tree}`]) : [];
  return {
    request: { ...request, ...authorsPart(present ?? event.pull_request, target.branch) },
    queued: tree === undefined ? undefined : { pull: number, tree },
    warnings,
  };
}

function sidesOf({ pull_request: pull, merge_group: group, repository }: WorkflowEvent): Sides {
  const queued = /\/pr-(\d+)-[0-9a-f]+$/.exec(group?.head_ref ?? "")?.[1];
  if (group && queued) {
    // The queue's commit may be a squash, which no longer shows where the branch began.
    const head = `refs/remotes/pull/${queued}/head`;
    const target = { branch: branchNameOf(group.base_ref), commit: group.base_sha };
    const refspecs = [`+refs/pull/${queued}/head:${head}`, group.base_sha, group.head_sha];
    return { head, target, pull: Number(queued), refspecs };
  }
  const branch = pull?.base.ref ?? repository?.default_branch;
  if (branch === undefined) return { head: "HEAD", refspecs: [] };
  // The target as it is now: it may have moved since GitHub made its merge.
  const target = { branch, commit: trackingRef("origin", branch) };
  const refspecs = [`+refs/heads/${branch}:${target.commit}`, ...(pull ? [pull.head.sha] : [])];
  return { head: pull?.head.sha ?? "HEAD", target, pull: pull?.number, refspecs };
}

function authorsPart(pull: WorkflowPull | undefined, branch: string): Partial<CheckRequest> {
  const { described, problems } = withDescription(NO_DECLARATIONS, pull?.body ?? "");
  const isFork = pull?.head.repo?.id !== pull?.base.repo?.id;
  return {
    description: `${pull?.title ?? ""}\n\n${pull?.body ?? ""}`,
    declared: declaredIn(described, problems),
    targetName: { branch, remote: isFork ? "upstream" : "origin" },
    isFork,
  };
}
