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

export type ReviewGap =
  | { kind: "changes-requested"; by: string[] }
  | { kind: "approvals"; missing: number; ofHead: boolean }
  | { kind: "code-owners"; owners: string[]; unknown: string[] }
  | { kind: "open-threads"; count: number }
  | { kind: "last-push" | "host-review" };

/** The first thing that reviewers have yet to do. `required` is what the settings ask for beside the rules. */
export function reviewGapOf(
  reviews: ReviewFacts,
  head: string,
  rules: BranchRule[],
  required: number,
): ReviewGap | null {
  const { opinions, openThreads, hostSays } = reviews;
  const objectors = opinions.filter(({ approves }) => !approves).map(({ login }) => login);
  if (objectors.length > 0) return { kind: "changes-requested", by: distinct(objectors) };

  const demands = rulesOfKind(rules, "pull-request");
  // The host dismisses a stale approval some time after the push.
  const ofHead = demands.some((rule) => rule.dismissStale);
  const approvals = opinions.filter(({ commit }) => !ofHead || commit === head);
  const missing = Math.max(required, ...demands.map((rule) => rule.approvals)) - approvals.length;
  if (missing > 0) return { kind: "approvals", missing, ofHead: approvals.length < opinions.length };

  const awaited = needsOwners(reviews, rules) ? awaitedOwners(reviews.owners, approvals) : [];
  if (awaited.length > 0) {
    const names = (owners: CodeOwner[]): string[] => distinct(owners.map(({ name }) => name));
    return { kind: "code-owners", owners: names(awaited), unknown: names(awaited.filter(({ logins }) => !logins)) };
  }
  if (demands.some((rule) => rule.lastPush) && !isLastPushApproved(reviews, head)) return { kind: "last-push" };
  if (openThreads > 0 && hasRule(rules, "resolved-threads")) return { kind: "open-threads", count: openThreads };
  return hostSays === "wanting" ? { kind: "host-review" } : null;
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
