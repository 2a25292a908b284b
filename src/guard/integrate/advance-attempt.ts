import { commitsOn, logCommits } from "../../git/history.js";
import type { PushResult, Swap } from "../../git/push.js";
import { type Attempt, endOf, type Outcome } from "../../model/attempt.js";
import type { Landing } from "../../model/card.js";
import { errorText } from "../../model/redact.js";
import { getCard } from "../../store/cards.js";
import { ownLanding } from "../observe/landed-elsewhere.js";
import { fetchCommits, fetchTip } from "../observe/targets.js";
import { confirm } from "./confirm.js";
import { noticeRepeatedLandings } from "./repeated-landings.js";
import { settle } from "./settle.js";
import { noteIfTakenOff } from "./taken-off.js";
import { isOverdue, testResult } from "./test-merge.js";
import type { Turn } from "./turn.js";

/**
 * Takes an attempt from its stored stage to `settled`, or as far as it can go while CI runs. One that is found at
 * `pushing` is verified, never pushed.
 */
export async function advanceAttempt(turn: Turn, attempt: Attempt): Promise<Outcome | "waiting"> {
  if (attempt.stage === "pushing") return verify(turn, attempt, undefined);
  const isTested = attempt.way.test_merge;
  const result = isTested ? await testResult(turn, attempt) : "passed";
  if (result === "waiting") return result;
  if (result !== "passed") return settle(turn, attempt, result);

  const entry = await confirm(turn, attempt, "pushing");
  // One bad reply is not worth a run of CI.
  if (entry === "unread" && isTested && !(await isOverdue(turn, attempt))) return "waiting";
  if (entry !== "entered") return settle(turn, attempt, { kind: "withdrawn" });
  const move = attempt.way.land_via === "api" ? askHostToMerge : push;
  const reply = await move(turn, attempt).catch(
    (error: unknown): PushResult => ({ kind: "failed", reason: errorText(error) }),
  );
  return verify(turn, attempt, reply);
}

async function push({ context }: Turn, attempt: Attempt): Promise<PushResult> {
  // The clone is a cache, and may have gone while CI ran.
  if (attempt.way.test_merge) await fetchCommits(context, [endOf(attempt)]);
  return context.host.advance(context.clone.dir, swapOf(attempt));
}

/** Our own commit stays here, and lends its message. Looking at the tip just before is the nearest thing to a swap. */
async function askHostToMerge({ context }: Turn, { links: [link], way, target, tip }: Attempt): Promise<PushResult> {
  const { forge } = context.host;
  const [message] = link ? await logCommits(context.clone.dir, ["-1", link.commit]) : [];
  if (!forge || !link || !message) throw new Error("This attempt cannot be merged by its host.");
  const { subject } = await getCard(context.store.db, link.cardId);
  if ((await fetchTip(context, target)) !== tip) return { kind: "failed", reason: "The target has moved." };
  return forge.merge(subject, { head: link.head, strategy: way.strategy, title: message.subject, body: message.body });
}

/** Whatever the reply seemed to say, only the remote's own history makes a card done. */
async function verify(turn: Turn, attempt: Attempt, reply: PushResult | undefined): Promise<Outcome> {
  const { context } = turn;
  const tip = await fetchTip(context, attempt.target, swapOf(attempt));
  const landings = tip === null ? new Map() : await landingsOn(turn, tip, attempt);
  const isWhole = landings.size === attempt.links.length;
  if (!isWhole) await noteIfTakenOff(context, attempt, reply, tip);
  const outcome = await settle(turn, attempt, isWhole ? { kind: "landed" } : setbackOf(attempt, reply, tip), landings);
  // Before the next attempt, which a pause has to stop.
  if (landings.size > 0) await noticeRepeatedLandings(context).catch((error: unknown) => turn.noteFault(error));
  return outcome;
}

/** By card. */
async function landingsOn({ context }: Turn, tip: string, attempt: Attempt): Promise<Map<string, Landing>> {
  const { links, target, way } = attempt;
  const commits = links.map((link) => link.commit);
  const pushed = tip === endOf(attempt) ? new Set(commits) : await commitsOn(context.clone.dir, tip, commits);
  const landings = new Map<string, Landing>();
  for (const { cardId, commit, head } of links) {
    const landing =
      way.land_via === "api"
        ? await ownLanding(context, { ...(await getCard(context.store.db, cardId)), target }, tip)
        : pushed.has(commit) && { commit, head, target, squashed: way.strategy === "squash", byGuard: true };
    if (landing) landings.set(cardId, landing);
  }
  return landings;
}

function setbackOf(attempt: Attempt, reply: PushResult | undefined, tip: string | null): Outcome {
  if (reply === undefined) return { kind: "interrupted" };
  if (tip !== attempt.tip)
    return { kind: "raced", ...(reply.kind === "failed" && !reply.isRejected && { isUnanswered: true }) };
  if (reply.kind === "refused") return reply;
  const reason = reply.kind === "failed" ? reply.reason : "The remote accepted the push, but does not have it.";
  return { kind: "failed", reason };
}

function swapOf(attempt: Attempt): Swap {
  return { branch: attempt.target, from: attempt.tip, to: endOf(attempt) };
}
