import { z } from "zod";
import { type BranchRule, hasRule, rulesOfKind } from "./branch-rules.js";
import { distinct } from "./ci/required.js";

/** A writer's standing word on a pull request. */
export interface Opinion {
  login: string;
  approves: boolean;
  /** The head that they saw. */
  commit: string | null;
}

export interface Reviews {
  opinions: Opinion[];
  openThreads: number;
  /** The host's own conclusion. It may have none even while a rule is unmet. */
  hostSays: "approved" | "wanting" | null;
}

/** One of those who may approve a file. `logins` is null where the host does not tell who stands behind the name. */
export interface CodeOwner {
  name: string;
  logins: string[] | null;
}

export interface ReviewFacts extends Reviews {
  /** Null where unknown, or where no rule asks. */
  lastPusher: string | null;
  /** For each changed file that has owners, those of whom one must approve. */
  owners: CodeOwner[][];
}

export const reviewGapSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("changes-requested"), by: z.array(z.string()) }),
  z.object({ kind: z.literal("approvals"), missing: z.int(), ofHead: z.boolean() }),
  z.object({ kind: z.literal("code-owners"), owners: z.array(z.string()), unknown: z.array(z.string()) }),
  z.object({ kind: z.literal("open-threads"), count: z.int() }),
  z.object({ kind: z.enum(["last-push", "host-review"]) }),
]);

export type ReviewGap = z.infer<typeof reviewGapSchema>;

/** All that reviewers have yet to do. `required` is what the settings ask for beside the rules. */
export function reviewGaps(reviews: ReviewFacts, head: string, rules: BranchRule[], required: number): ReviewGap[] {
  const { opinions, openThreads, hostSays } = reviews;
  const gaps: ReviewGap[] = [];
  const objectors = opinions.filter(({ approves }) => !approves).map(({ login }) => login);
  if (objectors.length > 0) gaps.push({ kind: "changes-requested", by: distinct(objectors) });

  const demands = rulesOfKind(rules, "pull-request");
  // The host dismisses a stale approval some time after the push.
  const ofHead = demands.some((rule) => rule.dismissStale);
  const given = opinions.filter(({ approves }) => approves);
  const approvals = given.filter(({ commit }) => !ofHead || commit === head);
  const missing = Math.max(required, ...demands.map((rule) => rule.approvals)) - approvals.length;
  if (missing > 0) gaps.push({ kind: "approvals", missing, ofHead: approvals.length < given.length });

  const awaited = needsOwners(reviews, rules) ? awaitedOwners(reviews.owners, approvals) : [];
  if (awaited.length > 0) {
    const names = (owners: CodeOwner[]): string[] => distinct(owners.map(({ name }) => name));
    gaps.push({ kind: "code-owners", owners: names(awaited), unknown: names(awaited.filter(({ logins }) => !logins)) });
  }
  if (demands.some((rule) => rule.lastPush) && !isLastPushApproved({ ...reviews, opinions: given }, head))
    gaps.push({ kind: "last-push" });
  if (openThreads > 0 && hasRule(rules, "resolved-threads")) gaps.push({ kind: "open-threads", count: openThreads });
  return gaps.length === 0 && hostSays === "wanting" ? [{ kind: "host-review" }] : gaps;
}

/** The host's approval is enough only for a rule that the host will also hold the Guard to. */
export function needsOwners({ hostSays }: Reviews, rules: BranchRule[]): boolean {
  return rulesOfKind(rules, "pull-request").some(
    ({ codeOwners, bypass }) => codeOwners && !(hostSays === "approved" && bypass === "never"),
  );
}

function awaitedOwners(files: CodeOwner[][], approvals: Opinion[]): CodeOwner[] {
  const approvers = new Set(approvals.map(({ login }) => login.toLowerCase()));
  const hasApproved = ({ logins }: CodeOwner): boolean =>
    (logins ?? []).some((login) => approvers.has(login.toLowerCase()));
  return files.filter((owners) => !owners.some(hasApproved)).flat();
}

function isLastPushApproved({ opinions, lastPusher, hostSays }: ReviewFacts, head: string): boolean {
  const approvers = opinions.filter(({ commit }) => commit === head).map(({ login }) => login.toLowerCase());
  if (lastPusher !== null) return approvers.some((login) => login !== lastPusher.toLowerCase());
  // Of two, one did not push.
  return approvers.length > 1 || (approvers.length === 1 && hostSays === "approved");
}
