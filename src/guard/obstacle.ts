import { headSeenAt } from "../model/card.js";
import type { Checks, HostTime } from "../model/facts.js";
import { type Obstacle, obstacleTo } from "../model/readiness.js";
import type { Look } from "./look.js";
import { LATE_EVENT_MS } from "./standing.js";
import { fetchCommits, knownTip } from "./targets.js";

/** What keeps the card from landing. Checks cost several requests, so they are read only when they would decide. */
export async function obstacleOf(look: Look): Promise<Obstacle | null> {
  const { site, facts, card, settings } = look;
  const obstacle = obstacleTo(facts, settings);
  if (obstacle || !card.request) return obstacle;
  if (card.request.head !== facts.head) return { kind: "unknown-pusher", until: headSeenAt(card) + LATE_EVENT_MS };
  const { required } = settings.checks;
  if (required !== "auto" && required.length === 0) return null;

  const checks = await site.host.readChecks(facts.head);
  return obstacleTo(facts, settings, {
    ...checks,
    dueSince: required === "auto" ? await firstCheckDueSince(look, checks) : null,
  });
}

async function firstCheckDueSince(look: Look, { reported }: Checks): Promise<HostTime | null> {
  const { site, facts, card } = look;
  if (reported.some((check) => check.state !== "skipped")) return null;
  // CI often passes over a draft, or skips its jobs, and starts when it is marked as ready.
  const undraftedAt = async () => (await look.timeline()).undrafted?.at;
  if (reported.length > 0) return (await undraftedAt()) ?? null;

  const tip = await knownTip(site, facts.target);
  await fetchCommits(site, [facts.head]);
  const isExpected = tip !== null && (await site.host.expectsChecks(site.clone.dir, tip, facts.head));
  return isExpected ? Math.max(headSeenAt(card), (await undraftedAt()) ?? 0) : null;
}
