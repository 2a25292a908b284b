import { LRUCache } from "lru-cache";
import type { GitDir } from "../../../git/git-dir.js";
import { blobSizes, readText } from "../../../git/objects.js";
import { diffTree, isRegularFile, listFiles, pathsOf } from "../../../git/trees.js";
import type { WorkflowVersions } from "../../../model/ci/expected.js";
import {
  isWorkflowPath,
  parseWorkflow,
  WORKFLOW_LIMIT_BYTES,
  WORKFLOWS_FOLDER,
  type Workflow,
} from "../../../model/ci/workflow.js";

/** By path and content. */
const parsed = new LRUCache<string, Workflow>({ max: 5000 });

export async function workflowsAt(git: GitDir, commit: string): Promise<Workflow[]> {
  const files = await listFiles(git, commit, [WORKFLOWS_FOLDER]);
  const workflows: Workflow[] = [];
  for (const { path, oid } of files.filter((file) => isRegularFile(file) && isWorkflowPath(file.path))) {
    const workflow = parsed.get(`${oid} ${path}`) ?? parseWorkflow(path, await textWithinLimit(git, oid));
    parsed.set(`${oid} ${path}`, workflow);
    workflows.push(workflow);
  }
  return workflows;
}

/** `changed` are the paths that the branch changes. */
export function versionsOf(tip: Workflow[], head: Workflow[], changed: string[]): WorkflowVersions {
  const isChanged = ({ path }: Workflow): boolean => changed.includes(path);
  return { tip, head, merged: [...tip.filter((workflow) => !isChanged(workflow)), ...head.filter(isChanged)] };
}

export async function pathsBetween(git: GitDir, from: string, to: string): Promise<string[]> {
  return (await diffTree(git, from, to)).flatMap(pathsOf);
}

async function textWithinLimit(git: GitDir, oid: string): Promise<string> {
  const size = (await blobSizes(git, [oid])).get(oid) ?? 0;
  return size > WORKFLOW_LIMIT_BYTES ? "" : readText(git, oid);
}
