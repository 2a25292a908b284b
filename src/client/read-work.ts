import { setTimeout as sleep } from "node:timers/promises";
import { listCheckouts } from "../git/checkouts.js";
import { openUserRepository } from "../git/user-repository.js";
import { pathIn, referenceTo } from "../model/declarations/references.js";
import { isGeneratedPath } from "../model/generated-paths.js";
import type { CardView } from "../model/views.js";
import type { WorkInFiles, WorkSnapshot } from "../model/work-snapshot.js";
import { uncommittedByBranch } from "./activity.js";
import { type ClientOptions, modeOf } from "./guard-client.js";
import { withClient } from "./open-client.js";

/** Work on other machines changes without a trace here. On this one, a declaration lapses without a trace. */
const LIFE_MS = { service: 60_000, local: 5 * 60_000 };
const RETRY_MS = 60_000;

/** Who is changing what. If the cards cannot be read in time, it holds the uncommitted work alone. */
export async function readWork(options: ClientOptions, patienceMs: number): Promise<WorkSnapshot> {
  const readAt = Date.now();
  const checkouts = await listCheckouts(await openUserRepository(options.repo));
  const listing = withClient(options, (client) => client.list({ filesOnly: true })).catch(() => undefined);
  const [cards, uncommitted] = await Promise.all([
    Promise.race([listing, sleep(patienceMs, undefined, { ref: false })]),
    uncommittedByBranch(checkouts),
  ]);
  const work = (cards ?? []).filter(({ state }) => state !== "done" && state !== "closed").map(workOf);
  for (const [branch, files] of uncommitted) {
    const known = work.find((other) => other.branch === branch);
    if (known) known.files.push(...files);
    else work.push({ branch, pull: null, agent: null, intent: null, files });
  }
  return {
    service: options.env.GUARD_URL ?? "",
    readAt,
    expiresAt: readAt + (cards ? LIFE_MS[modeOf(options.env)] : RETRY_MS),
    checkouts: checkouts.map(({ path, branch }) => ({ path, branch })),
    work: work.map((one) => ({ ...one, files: one.files.filter((path) => !isGeneratedPath(path)) })),
  };
}

function workOf({ branch, pull, agent, intent, files, declaration }: CardView): WorkInFiles {
  const ofSymbols = declaration?.symbols.flatMap((symbol) => pathIn(referenceTo(symbol)) ?? []) ?? [];
  return { branch, pull, agent, intent, files: [...files, ...ofSymbols] };
}
