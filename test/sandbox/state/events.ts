import { accountView, repositoryView } from "../views/owners.js";
import type { Account, Hub, Installation, Repository } from "./model.js";
import { nodeId } from "./stamps.js";

/** The permission without which an installation does not hear of an event. */
const EVENT_PERMISSIONS: Record<string, string> = {
  branch_protection_rule: "administration",
  check_run: "checks",
  check_suite: "checks",
  issue_comment: "issues",
  merge_group: "merge_queues",
  pull_request: "pull_requests",
  pull_request_review: "pull_requests",
  pull_request_review_thread: "pull_requests",
  push: "contents",
  repository_ruleset: "administration",
  status: "statuses",
};

export function installationOf(hub: Hub, repository: Repository): Installation | undefined {
  return hub.installations.find((installation) => installation.repositories.has(repository));
}

/** Tells the App about a repository's event, if it is installed there, subscribes to that event and may see it. */
export function emit(hub: Hub, repository: Repository, event: string, sender: Account, payload: object): void {
  const installation = installationOf(hub, repository);
  if (!installation || !hub.app.events.includes(event)) return;
  if (installation.suspendedAt || !installation.permissions[EVENT_PERMISSIONS[event] ?? "metadata"]) return;
  hub.webhooks.publish(event, {
    ...payload,
    repository: repositoryView(hub, repository),
    sender: accountView(hub, sender),
    installation: { id: installation.id, node_id: nodeId("I", installation.id) },
  });
}
