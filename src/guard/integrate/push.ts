// Carries out a `push` step, and finds out what became of it.

import { commitsOn, logCommits } from "../../git/history.js";
import { failedPush, type PushResult, type Swap } from "../../git/push.js";
import { type Attempt, endOf, type Outcome } from "../../model/attempt.js";
import type { Landing } from "../../model/card.js";
import type { OpenAttempt } from "../../model/plan/queue.js";
import { getCard } from "../../store/cards.js";
import { ownLanding } from "../observe/landed-elsewhere.js";
import { fetchCommits, fetchTip } from "../observe/targets.js";
import { confirm } from "./confirm.js";
import { noticeRepeatedLandings } from "./repeated-landings.js";
import { settle } from "./settle.js";
import { noteIfTakenOff } from "./taken-off.js";
import type { Turn } from "./turn.js";

export async function push(turn: Turn, attempt: OpenAttempt): Promise<void> {
  if (!(await confirm(turn, attempt, "pushing"))) return;
  const move = attempt.method.land_via === "api" ? askHostToMerge : pushChain;
  const reply = await move(turn, attempt).catch(failedPush);
  await verify(turn, attempt, reply);
}

async function pushChain({ context }: Turn, attempt: Attempt): Promise<PushResult> {
  // The clone is a cache, and may have gone while CI ran.
  if (attempt.method.test_merge) await fetchCommits(context, [endOf(attempt)]);
  return context.host.advance(context.clone.dir, swapOf(attempt));
}

/** The host makes its own commit, with our message. It cannot be told which tip to expect, so we look just before. */
async function askHostToMerge({ context }: Turn, { links: [link], method, target, tip }: Attempt): Promise<PushResult> {
  const { forge } = context.host;
  const [message] = link ? await logCommits(context.clone.dir, ["-1", link.commit]) : [];
  if (!forge || !link || !message) throw new Error("This attempt cannot be merged by its host.");
  const { subject } = await getCard(context.store.db, link.cardId);
  if ((await fetchTip(context, target)) !== tip) return { kind: "failed", reason: "The target has moved." };
  return forge.merge(subject, {
    head: link.head,
    strategy: method.strategy,
    title: message.subject,
    body: message.body,
  });
}

/** Whatever the reply seemed to say, only the remote's own history makes a card done. */
export async function verify(turn: Turn, attempt: Attempt, reply?: PushResult): Promise<void> {
  const { context } = turn;
  const tip = await fetchTip(context, attempt.target, swapOf(attempt));
  const landings = tip === null ? new Map() : await landingsOn(turn, tip, attempt);
  const isWhole = landings.size === attempt.links.length;
  if (!isWhole) await noteIfTakenOff(context, attempt, reply, tip);
  await settle(turn, attempt, isWhole ? { kind: "landed" } : failureOf(attempt, reply, tip), landings);
  // Before the next attempt, which a pause has to stop.
  if (landings.size > 0) await noticeRepeatedLandings(context).catch((error: unknown) => turn.noteFault(error));
}

/** By card. */
async function landingsOn({ context }: Turn, tip: string, attempt: Attempt): Promise<Map<string, Landing>> {
  const { links, target, method } = attempt;
  const commits = links.map((link) => link.commit);
  const pushed = tip === endOf(attempt) ? new Set(commits) : await commitsOn(context.clone.dir, tip, commits);
  const landings = new Map<string, Landing>();
  for (const { cardId, commit, head } of links) {
    const landing =
      method.land_via === "api"
        ? await ownLanding(context, { ...(await getCard(context.store.db, cardId)), target }, tip)
        : pushed.has(commit) && { commit, head, target, squashed: method.strategy === "squash", byGuard: true };
    if (landing) landings.set(cardId, landing);
  }
  return landings;
}

function failureOf(attempt: Attempt, reply: PushResult | undefined, tip: string | null): Outcome {
  if (reply === undefined) return { kind: "interrupted" };
  if (reply.kind === "failed" && reply.isWithdrawn) return { kind: "withdrawn" };
  if (tip !== attempt.tip)
    return { kind: "raced", ...(reply.kind === "failed" && !reply.isRejected && { isUnanswered: true }) };
  if (reply.kind === "refused") return reply;
  const reason = reply.kind === "failed" ? reply.reason : "The remote accepted the push, but does not have it.";
  return { kind: "failed", reason };
}

function swapOf(attempt: Attempt): Swap {
  return { branch: attempt.target, from: attempt.tip, to: endOf(attempt) };
}
