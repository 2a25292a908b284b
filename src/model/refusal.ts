import { z } from "zod";
import { landingMethodSchema as method } from "./landing-method.js";

/** What a host's words for a refusal come down to. */
const causeSchema = z.enum([
  "workflows",
  "permission",
  "archived",
  "secret",
  "large-file",
  "locked",
  "merge-queue",
  "restricted",
  "creation",
  "name-taken",
  "signatures",
  "linear-history",
  "strategy",
  "reviews",
  "pull-request",
  "checks",
  "conflict",
]);

const refused = z.object({
  kind: z.literal("refused"),
  /** The remote's own words. */
  reason: z.string(),
  cause: causeSchema.optional(),
  /** What was pushed to, where that is not the target. */
  branch: z.string().optional(),
});

const checks = z.array(z.object({ name: z.string(), url: z.string().optional(), output: z.string().optional() }));

const testsFailed = z.object({
  kind: z.literal("tests-failed"),
  commit: z.string(),
  checks,
});

const testsTimedOut = z.object({
  kind: z.literal("tests-timed-out"),
  commit: z.string(),
  minutes: z.number(),
  /** Empty when nothing reported at all. */
  pending: z.array(z.string()),
  hasStarted: z.boolean(),
});

/** The ends of an attempt that can be a card's fault. */
export const attemptFailureSchema = z.discriminatedUnion("kind", [refused, testsFailed, testsTimedOut]);

/** Why a card with a clear verdict did not land. It stands until a push, a retry or another landing method. */
export const refusalSchema = z.discriminatedUnion("kind", [
  refused.extend({ method }),
  testsFailed.extend({ method }),
  testsTimedOut.extend({ method }),
  /** The host's own merge would not give the judged tree, because the commits up to `base` have landed as a squash. */
  z.object({ kind: z.literal("other-merge"), base: z.string(), method }),
  /** It can land only together with others, and the host merges one at a time. */
  z.object({ kind: z.literal("entangled"), pulls: z.array(z.int()), method }),
]);

/** CI fails on the target's own tip, so a red run says nothing of a card. */
export const redTargetSchema = z.object({ commit: z.string(), checks });

export type RedTarget = z.infer<typeof redTargetSchema>;
export type FailedCheck = RedTarget["checks"][number];
export type AttemptFailure = z.infer<typeof attemptFailureSchema>;
export type RefusalCause = z.infer<typeof causeSchema>;
export type Refusal = z.infer<typeof refusalSchema>;
