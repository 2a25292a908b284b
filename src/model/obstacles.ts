// What the host's facts keep a card waiting for. A new reason to wait gets a kind and a test here.
import { z } from "zod";
import type { BranchRule } from "./branch-rules.js";
import { type BranchUpdate, isUpdated, updateBarOf, updateBarSchema } from "./branch-update.js";
import { type CiFacts, ciObstacleSchema, ciObstacleTo } from "./ci/obstacle.js";
import { requiredChecks } from "./ci/required.js";
import type { Request } from "./command.js";
import type { Facts, HostTime } from "./facts.js";
import {
  allowedMethods,
  BEST_SHAPE,
  type BranchShape,
  landingMethodSchema,
  needsHostsMerge,
  ruleViolationSchema,
  violationsOf,
} from "./landing-method.js";
import { cardNameSchema } from "./notice.js";
import type { Pause } from "./pause.js";
import { type ReviewFacts, reviewGapSchema, reviewGaps } from "./reviews.js";
import type { Settings } from "./settings.js";
import type { Verdict } from "./verdict.js";

/** The event that names a pusher, or a label's author, can arrive after we have seen its effect. */
export const LATE_EVENT_MS = 60_000;

/** An obstacle with `until` changes at that time, by the host's clock, even if nothing else happens. */
export const obstacleSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["draft", "hold", "check-only", "own-check", "native-stack", "update"]) }),
  z.object({ kind: z.literal("host-conflict"), bar: updateBarSchema }),
  z.object({
    kind: z.literal("stacked"),
    parent: cardNameSchema,
    /** The parent has landed, and the host would not give this card a new base. */
    stranded: z.object({ target: z.string(), isNative: z.boolean() }).optional(),
  }),
  z.object({ kind: z.literal("paused"), by: z.string().nullable(), reason: z.string() }),
  z.object({ kind: z.literal("not-permitted"), permission: z.string() }),
  z.object({ kind: z.literal("needs-forge"), setting: z.string() }),
  z.object({
    kind: z.literal("branch-rules"),
    violations: z.array(ruleViolationSchema),
    /** Those that would land it. */
    methods: z.array(landingMethodSchema),
  }),
  z.object({ kind: z.literal("unknown-pusher"), until: z.number() }),
  ciObstacleSchema,
  reviewGapSchema,
]);

export type Obstacle = z.infer<typeof obstacleSchema>;

/** The part of a card that bears on its obstacles. */
interface CardSoFar {
  head: string;
  heads: { at: HostTime }[];
  request: Request | null;
  isHoldOwed: boolean;
  update: BranchUpdate;
  verdict: Verdict | null;
}

/** What is read for a card that is asked to land. Plain git has no rules, CI or reviews. */
export interface Readings {
  pause?: Pause | null;
  rules?: BranchRule[];
  shape?: BranchShape;
  ci?: CiFacts;
  reviews?: ReviewFacts;
  /** The App lacks this permission, so something could not be read. */
  missingPermission?: string;
  /** The card's branch is one that the Guard must not add to. */
  isShared?: boolean;
  /** The rules require the Guard's own check, which has yet to be posted. */
  lacksOwnCheck?: boolean;
}

/** All that stands in the card's way, so that its agent learns everything in one round. The first decides its state. */
export function obstacles(card: CardSoFar, facts: Facts, settings: Settings, readings: Readings): Obstacle[] {
  const found: Obstacle[] = [];
  if (settings.mode === "check-only") found.push({ kind: "check-only" });
  if (facts.stackedOn) {
    const stranded = facts.isStranded && { target: facts.target, isNative: facts.isInNativeStack === true };
    found.push({ kind: "stacked", parent: facts.stackedOn, ...(stranded && { stranded }) });
  }
  if (facts.draft) found.push({ kind: "draft" });
  if (facts.held || card.isHoldOwed) found.push({ kind: "hold" });
  if (!card.request || settings.mode === "check-only") return found;

  const { pause, rules, shape = BEST_SHAPE, missingPermission } = readings;
  const next = found.length;
  const setting = rules || missingPermission ? undefined : forgeSettingIn(settings);
  if (setting) found.push({ kind: "needs-forge", setting });
  if (facts.isInNativeStack && settings.land_via === "api") found.push({ kind: "native-stack" });
  if (card.request.head !== facts.head)
    found.push({ kind: "unknown-pusher", until: (card.heads.at(-1)?.at ?? facts.readAt) + LATE_EVENT_MS });

  const violations = violationsOf(rules ?? [], settings, shape);
  if (rules && violations.length > 0)
    found.push({ kind: "branch-rules", violations, methods: allowedMethods(rules, settings) });
  if (missingPermission) found.push({ kind: "not-permitted", permission: missingPermission });
  if (rules) found.push(...checksAndReviews(card, facts, settings, rules, readings));
  if (readings.lacksOwnCheck) found.push({ kind: "own-check" });
  // A card that is blocked stays so during a pause, which is a good time to mend it.
  const place = isBlocking(found[next]) ? next + 1 : next;
  return pause?.isOn ? found.toSpliced(place, 0, { kind: "paused", by: pause.by, reason: pause.reason }) : found;
}

function checksAndReviews(
  card: CardSoFar,
  facts: Facts,
  settings: Settings,
  rules: BranchRule[],
  { ci, reviews, isShared }: Readings,
): Obstacle[] {
  // The host saw no conflict when it was given the Guard's last update, so that is not why CI is silent.
  const ciFacts = isUpdated(card) ? { ...facts, isConflicted: false } : facts;
  const onChecks = ci && ciObstacleTo(ciFacts, ci, requiredChecks(settings, rules), settings.checks.timeout_minutes);
  const gaps = reviews ? reviewGaps(reviews, facts.head, rules, settings.reviews.required) : [];
  // CI may pass over a draft or a stacked card, so its silence means nothing yet.
  if (facts.draft || facts.stackedOn) return onChecks?.kind === "failed-checks" ? [onChecks, ...gaps] : gaps;

  const bar = updateBarOf(facts, rules, isShared);
  if (onChecks?.kind === "missing-checks" && onChecks.cause === "conflict")
    return bar ? [onChecks, ...gaps] : [...gaps, { kind: "update" }];
  const found: Obstacle[] = onChecks ? [onChecks, ...gaps] : gaps;
  // The host may not have noticed yet the conflict that the Guard has settled.
  const hostSeesConflict = facts.isConflicted || Boolean(card.verdict?.resolved.length);
  if (hostSeesConflict && needsHostsMerge(rules, settings))
    found.push(bar ? { kind: "host-conflict", bar } : { kind: "update" });
  return found;
}

function forgeSettingIn({ land_via, test_merge, checks, reviews }: Settings): string | undefined {
  if (land_via === "api") return "land_via: api";
  if (test_merge) return "test_merge: true";
  if (checks.required !== "auto" && checks.required.length > 0) return `checks.required: ${checks.required.join(", ")}`;
  return reviews.required > 0 ? `reviews.required: ${reviews.required}` : undefined;
}

/** These do not end by waiting. Someone has to act, so the card shows as blocked. */
export function isBlocking(obstacle: Obstacle | undefined): boolean {
  if (obstacle?.kind === "stacked") return obstacle.stranded !== undefined;
  return ["failed-checks", "missing-checks", "native-stack", "host-conflict"].includes(obstacle?.kind ?? "");
}
