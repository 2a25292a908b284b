import { z } from "zod";
import type { LandingMethod } from "./landing-method.js";
import { attemptFailureSchema } from "./refusal.js";
import type { VerdictSettings } from "./settings.js";
import type { Verdict } from "./verdict.js";

export const TEST_BRANCH_FOLDER = "integration-guard";
export const TEST_BRANCH_PREFIX = `${TEST_BRANCH_FOLDER}/test-`;

/** One card's place in a chain: its landing commit has the judged tree, and the previous link as first parent. */
export interface Link {
  cardId: string;
  head: string;
  tree: string;
  commit: string;
  verdict: Verdict;
  /** What `landingTermsOf` gave at the time. */
  terms: string | null;
  /** The card's count of retries at the time. */
  retries: number;
}

export const stageSchema = z.enum(["built", "testing", "pushing"]);

export type Stage = z.infer<typeof stageSchema>;

/** One try at moving a target from `tip` to the end of a chain. It is stored before anything is pushed. */
export interface Attempt {
  id: string;
  target: string;
  tip: string;
  stage: Stage | "settled";
  method: LandingMethod;
  /** The settings can change while the target stays where it is. */
  judgedUnder: VerdictSettings;
  /** Whether a failure can be blamed on the chain as a whole, since no shorter one could be tried. */
  isIndivisible: boolean;
  /** When CI was given the chain, by our own clock. */
  testedSince: number | null;
  links: Link[];
}

export const outcomeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("landed") }),
  /** The target had moved. With `isUnanswered`, the push may still be on its way. */
  z.object({ kind: z.literal("raced"), isUnanswered: z.boolean().optional() }),
  /** The process that pushed it did not live to see the answer. */
  z.object({ kind: z.literal("interrupted") }),
  /** A card changed, or could not be confirmed, before the push. */
  z.object({ kind: z.literal("withdrawn") }),
  /** CI passed it, and it was only there to learn that: it tested a suspect or the bare tip. */
  z.object({ kind: z.literal("passed") }),
  /** Other runs have shown that it will fail. */
  z.object({ kind: z.literal("superseded") }),
  z.object({ kind: z.literal("failed"), reason: z.string() }),
  attemptFailureSchema,
]);

export type Outcome = z.infer<typeof outcomeSchema>;

export type TestFailure = Extract<Outcome, { kind: "tests-failed" | "tests-timed-out" }>;

export type PastLink = Omit<Link, "verdict" | "terms">;

/** What planning needs to know of an attempt that has been settled. */
export interface PastAttempt extends Pick<Attempt, "tip" | "method" | "isIndivisible" | "testedSince"> {
  outcome: Outcome;
  /** Whether CI passed it, and when its result came. */
  hasPassed: boolean;
  testedUntil: number | null;
  links: PastLink[];
}

/** A run that hangs counts as red. CI that never started has said nothing. */
export function testFailureOf(outcome: Outcome): TestFailure | undefined {
  return outcome.kind === "tests-failed" || (outcome.kind === "tests-timed-out" && outcome.hasStarted)
    ? outcome
    : undefined;
}

export function cardIdsOf({ links }: Pick<Attempt, "links">): string[] {
  return links.map(({ cardId }) => cardId);
}

export function endOf(attempt: { tip: string; links: Pick<Link, "commit">[] }): string {
  return attempt.links.at(-1)?.commit ?? attempt.tip;
}

export function testBranchOf({ id }: Pick<Attempt, "id">): string {
  return TEST_BRANCH_PREFIX + id;
}

/** CI that never starts is no card's doing, so a shorter chain would only repeat the wait. One red run blames nobody. */
export function blamesEveryCard({ isIndivisible }: Pick<Attempt, "isIndivisible">, outcome: Outcome): boolean {
  if (outcome.kind === "tests-timed-out") return !outcome.hasStarted;
  if (outcome.kind === "refused") return isIndivisible || outcome.cause === "name-taken";
  return isIndivisible && outcome.kind === "failed";
}

/** git can outlive its attempt, and a remote can act on a push whose connection was lost. */
export function mayStillArrive(outcome: Outcome): boolean {
  return outcome.kind === "raced" ? outcome.isUnanswered === true : ["interrupted", "failed"].includes(outcome.kind);
}

/** Its verdict saw that the card was taken off the target before, and a person or a setting let it through. */
export function isKnownRelanding({ verdict }: Link): boolean {
  return verdict.findings.some(({ rule }) => rule === "target-rewritten");
}
