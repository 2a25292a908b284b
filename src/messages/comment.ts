import { type Card, hasObstacle, isLive, verdictOn } from "../model/card.js";
import { blocks } from "../model/verdict.js";
import { waitOf } from "../model/waits.js";
import { updatedText } from "./branch-update.js";
import { furtherObstaclesInMarkdown } from "./card-status.js";
import { findingsInMarkdown } from "./findings/in-markdown.js";
import { linksInMarkdown } from "./links.js";
import { markdown } from "./markdown.js";
import { noticeInMarkdown } from "./notices.js";
import { alarmOf } from "./pause.js";
import { refusalInMarkdown } from "./refusal.js";
import { code, shortId } from "./text.js";
import { HOW_TO_ASK, waitWording } from "./waits.js";

/** What is left beside the blocking findings. */
const COLLISIONS_LIMIT_BYTES = 10_000;

export interface Comment {
  body: string;
  /** Whether there is something to act on. If not, the body only replaces an earlier comment. */
  isNeeded: boolean;
}

export function commentOn(card: Card): Comment {
  const alarm = markdown((card.landing && alarmOf(card.landing)?.text) ?? "");
  const calls = isLive(card) ? callsToAct(card) : [];
  if (calls.length > 0) calls.push(...furtherObstaclesInMarkdown(card));
  const live = isLive(card) ? [markdown(updatedText(card)), ...calls, ...collisions(card)] : [];
  const parts = [alarm, noticeInMarkdown(card), ...live].filter(Boolean);
  return parts.length > 0 ? { body: parts.join("\n\n"), isNeeded: true } : { body: allClear(card), isNeeded: false };
}

function callsToAct(card: Card): string[] {
  const problems = verdictOn(card)?.findings.filter(blocks) ?? [];
  if (problems.length > 0) {
    return [`### Blocked from landing on ${code(card.target)}`, ...findingsInMarkdown(problems), afterBlock(card)];
  }
  if (card.refusal !== null) return [refusalInMarkdown(card.target, card.refusal)];
  const wait = waitOf(card);
  if (wait.kind === "dependents") {
    const reasons = card.overlapping.findings.filter(({ id }) => wait.dependents.some(({ finding }) => finding === id));
    return ["### Held back for other work", ...findingsInMarkdown(reasons)];
  }
  const { next, isPlain, links } = waitWording(wait);
  const isUrgent = card.request || card.state === "blocked" || wait.kind === "cycle" || wait.kind === "after";
  return next && !isPlain && isUrgent ? [markdown(next), ...linksInMarkdown(links)] : [];
}

function afterBlock(card: Card): string {
  if (hasObstacle(card, "check-only")) return "Each push is judged afresh.";
  return card.request
    ? "Each push is judged afresh, and the request to land stands."
    : `Each push is judged afresh. To land it once it is clear, ${HOW_TO_ASK}.`;
}

function collisions(card: Card): string[] {
  const findings =
    verdictOn(card)?.findings.filter(
      (finding) => card.overlapping.collisions.includes(finding.id) && !blocks(finding),
    ) ?? [];
  return findings.length > 0
    ? ["### Overlaps with other work", ...findingsInMarkdown(findings, { limitBytes: COLLISIONS_LIMIT_BYTES })]
    : [];
}

function allClear({ landing, closedAt, target }: Card): string {
  if (landing) return `Landed on ${code(target)} as ${shortId(landing.commit)}.`;
  return closedAt === null ? "Nothing to act on. The Integration Guard check has the details." : "No longer guarded.";
}
