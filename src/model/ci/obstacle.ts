// What CI's reports on a head, and its silences, amount to.
import { hash } from "node:crypto";
import { z } from "zod";
import type { RequiredCheck } from "../branch-rules.js";
import type { Check, Checks, Facts, HostTime, Timeline } from "../facts.js";
import type { ExpectedJob } from "./expected.js";
import { activeSuites, distinct, isRequired, outstandingOf } from "./required.js";

/** A CI system that is coming has shown itself by then. */
export const FIRST_CHECK_WAIT_MS = 120_000;

const namedChecks = z.object({
  names: z.array(z.string()),
  /** By name, for those that have a page. */
  urls: z.record(z.string(), z.string()).optional(),
});

export const ciObstacleSchema = z.discriminatedUnion("kind", [
  namedChecks.extend({ kind: z.literal("failed-checks") }),
  /** With `isEvery`, the wait is for whole suites, and so for more than `names`. */
  namedChecks.extend({ kind: z.literal("pending-checks"), isEvery: z.boolean(), until: z.number() }),
  namedChecks.extend({ kind: z.literal("unapproved-checks"), until: z.number() }),
  /** It has left draft, and a job that passed over it may start now. */
  z.object({ kind: z.literal("first-check"), until: z.number() }),
  namedChecks.extend({
    kind: z.literal("missing-checks"),
    cause: z.enum(["timeout", "approval", "conflict", "new-base", "draft", "fork"]),
    minutes: z.number(),
    /** What a person accepts to land this head without them. Checks that a rule or a setting names have none. */
    id: z.string().optional(),
  }),
]);

export type NamedChecks = z.infer<typeof namedChecks>;
export type CiObstacle = z.infer<typeof ciObstacleSchema>;
export type MissingChecks = Extract<CiObstacle, { kind: "missing-checks" }>;

export interface CiFacts extends Checks {
  /** The workflows' jobs that have not reported. */
  missingJobs: ExpectedJob[];
  /** The checks that earlier heads had, and this one lacks. */
  missingUsual: string[];
  /** Reports that only say that a job passed over the draft. They are not among `reported`. */
  skippedDraft: Check[];
  headSeenAt: HostTime;
  timeline: Timeline;
  accepted: string[];
}

export function ciObstacleTo(
  facts: Facts,
  ci: CiFacts,
  required: RequiredCheck[] | "every",
  minutes: number,
): CiObstacle | null {
  const { failed, running, missing } = outstandingOf(ci, required, facts.readAt);
  if (failed.length > 0) return { kind: "failed-checks", ...named(failed) };

  const isEvery = required === "every";
  const expected = isEvery ? [...ci.missingJobs.map(({ label }) => label), ...ci.missingUsual] : missing;
  const { undrafted, retargetedOrReopened } = ci.timeline;
  const mayRerun = undrafted && ci.reported.some((check) => check.state === "skipped" && isRequired(check, required));
  const suites = mayRerun || expected.length > 0 ? activeSuites(ci, facts.readAt) : [];
  const underWay = running.length > 0 ? running : mayRerun ? suites : [];
  if (underWay.length + expected.length === 0) {
    const until = mayRerun ? undrafted.at + FIRST_CHECK_WAIT_MS : 0;
    return facts.readAt < until ? { kind: "first-check", until } : null;
  }

  const unapproved = [...underWay, ...suites].filter(({ state }) => state === "unapproved");
  const awaited = named([...underWay, ...unapproved, ...expected.map((name) => ({ name }))]);
  const id = isEvery ? hash("sha256", JSON.stringify([facts.head, awaited.names])).slice(0, 8) : undefined;
  if (id !== undefined && ci.accepted.includes(id)) return null;

  const starts = [undrafted, retargetedOrReopened, ...underWay].map((start) => start?.at ?? 0);
  const until = Math.max(ci.headSeenAt, ...starts) + minutes * 60_000;
  const isOverdue = facts.readAt >= until;
  const isQuiet = underWay.length + suites.length === 0;
  const cause = isQuiet || isOverdue ? causeOfSilence(facts, ci) : undefined;
  if (cause || isOverdue) {
    const why = unapproved.length > 0 ? "approval" : (cause ?? "timeout");
    return { kind: "missing-checks", ...awaited, cause: why, minutes, ...(id && { id }) };
  }
  if (unapproved.length > 0) return { kind: "unapproved-checks", ...named(unapproved), until };
  return { kind: "pending-checks", ...awaited, isEvery: isEvery || mayRerun === true, until };
}

/** Where GitHub is known to start no workflow, there is nothing to wait for. */
function causeOfSilence(facts: Facts, ci: CiFacts): MissingChecks["cause"] | undefined {
  const { baseChanged, undrafted } = ci.timeline;
  if (ci.skippedDraft.length > 0)
    return facts.readAt >= (undrafted?.at ?? 0) + FIRST_CHECK_WAIT_MS ? "draft" : undefined;
  if (!ci.missingJobs.some(({ on }) => on.includes("pull_request")))
    return facts.fork && ci.missingJobs.some(({ on }) => on.includes("push")) ? "fork" : undefined;
  if (facts.isConflicted) return "conflict";
  return baseChanged && baseChanged.at >= ci.headSeenAt ? "new-base" : undefined;
}

function named(checks: Pick<Check, "name" | "url">[]): NamedChecks {
  const urls = Object.fromEntries(checks.flatMap(({ name, url }) => (url ? [[name, url]] : [])));
  return { names: distinct(checks.map(({ name }) => name)), urls };
}
