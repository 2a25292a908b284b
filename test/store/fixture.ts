import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { openStore } from "../../src/store/store.js";
import { scratchFolder } from "../support/work-tree.js";

export async function databaseUrl() {
  return pathToFileURL(join(await scratchFolder(), "guard data.db")).href;
}

/** Each call is a connection of its own, as another process would have. */
export async function connect(url: string, busyTimeoutMs?: number) {
  const store = await openStore(url, busyTimeoutMs);
  onTestFinished(() => store.close());
  return store;
}

export function repositoryRow(hostId: string) {
  return { id: hostId, host: "test", hostId, access: "", name: hostId, url: "", defaultBranch: "main" };
}
