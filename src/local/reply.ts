import { settingsAt } from "../analysis/settings-at.js";
import { isPartialClone } from "../git/user-repository.js";
import * as say from "../messages/land.js";
import { hasOtherTest, targetFailsToo, testsFailed, testsNeverEnded } from "../messages/test-runs.js";
import { type Card, isLive, isReady, verdictOn } from "../model/card.js";
import type { LandReport } from "../model/land-report.js";
import { UserError } from "../model/user-error.js";
import { waitOf } from "../model/waits.js";
import { pastAttempts } from "../store/attempts.js";
import { recordedTip } from "../store/targets.js";
import type { LocalRepository } from "./local-repository.js";
import { type LandRequest, rivalTestOf } from "./request.js";

export type LandReply = LandReport & { mode: "local" };

export function refusalOf({ remote, target }: LocalRepository, branch: string, reason: string): LandReply {
  const notLanded = { state: "blocked", commit: null, verdict: null } as const;
  return { mode: "local", ...notLanded, branch, remote: remote ?? null, target, reason, worktree: null };
}

/** What became of the wish. The request ends with the command, so a card that has not landed is never `queued`. */
export async function replyOf(local: LocalRepository, asked: LandRequest, card: Card | undefined): Promise<LandReply> {
  const { workspace, repositoryId, remote, target } = local;
  const { branch } = asked;
  const verdict = card?.head === asked.head ? verdictOn(card) : null;
  if (card?.landing?.head === asked.head) {
    const reason = card.landing.byGuard ? null : say.alreadyOnTarget(branch, target);
    return { ...refusalOf(local, branch, ""), state: "done", commit: card.landing.commit, verdict, reason };
  }

  const rival = rivalTestOf(card, asked);
  if (rival !== undefined) return refusalOf(local, branch, hasOtherTest(branch, rival));
  const tip = await recordedTip(workspace.store.db, { repositoryId, name: target });
  if (tip === null) throw new UserError(say.noSuchTarget(remote, target));
  if (verdict?.base === null && local.clone.isShallow) throw new UserError(say.TOO_SHALLOW);
  const advised = (text: string): string =>
    isPartialClone(workspace.repository) ? `${text}\n${say.partialClone(remote)}` : text;
  if (card && isLive(card) && card.state !== "blocked" && card.fault !== null) {
    throw new Error(advised(say.fault(card.fault)));
  }
  const settings = tip === undefined ? undefined : await settingsAt(local.clone.dir, tip);
  const reason =
    (card?.head === asked.head && (await testReason(local, card))) || reasonFor(target, asked, card, settings?.path);
  const isIncomplete = verdict?.findings.some(({ rule }) => rule === "analysis-incomplete");
  const state = card?.stage === "pushing" ? "integrating" : "blocked";
  return { ...refusalOf(local, branch, isIncomplete ? advised(reason) : reason), state, verdict };
}

async function testReason(
  { workspace, repositoryId, target }: LocalRepository,
  card: Card,
): Promise<string | undefined> {
  const { refusal, redTarget } = card;
  if (refusal?.kind === "tests-failed") return testsFailed(card.branch, target, refusal.checks);
  if (refusal?.kind === "tests-timed-out") return testsNeverEnded(refusal.minutes);
  if (!redTarget || !isReady(card)) return undefined;
  const own = (await pastAttempts(workspace.store.db, repositoryId, target)).find(
    ({ outcome, links }) => outcome.kind === "tests-failed" && links.at(-1)?.cardId === card.id,
  );
  return targetFailsToo(target, own?.outcome.kind === "tests-failed" ? own.outcome.checks : [], redTarget.checks);
}

function reasonFor(target: string, asked: LandRequest, card: Card | undefined, settingsPath?: string): string {
  const { branch } = asked;
  if (card && card.head !== asked.head) return say.branchMoved(branch);
  if (!card || !isLive(card)) return say.notGuarded(branch, target, settingsPath);
  if (card.refusal?.kind === "refused") return card.refusal.reason;
  if (card.state === "blocked") return say.blockedByFindings(verdictOn(card)?.findings ?? [], asked.accept?.findings);
  if (card.stage === "pushing") return say.PUSH_UNDER_WAY;
  return card.request ? say.stillWaiting(waitOf(card), target, settingsPath) : say.withdrawn(card.notice);
}
