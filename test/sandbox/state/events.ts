import { accountView, repositoryView } from "../views/owners.js";
import type { Account, Hub, Installation, Repository } from "./model.js";
import { nodeId } from "./stamps.js";

export function installationOf(hub: Hub, repository: Repository): Installation | undefined {
  return hub.installations.find((installation) => installation.repositories.has(repository));
}

/** Tells the App about a repository's event, if it is installed there and subscribes to that event. */
export function emit(hub: Hub, repository: Repository, event: string, sender: Account, payload: object): void {
  const installation = installationOf(hub, repository);
  if (!installation || !hub.app.events.includes(event)) return;
  hub.webhooks.publish(event, {
    ...payload,
    repository: repositoryView(hub, repository),
    sender: accountView(hub, sender),
    installation: { id: installation.id, node_id: nodeId("I", installation.id) },
  });
}
