import { type Card, isLive, verdictOn, waitOf } from "../model/card.js";
import { isLapse } from "../model/notice.js";
import { blocks } from "../model/verdict.js";
import type { CardView } from "../model/views.js";
import { linksInText } from "./links.js";
import { lapseText } from "./notices.js";
import { refusalAdvice, refusalInBrief } from "./refusal.js";
import { code, listed, oneLine } from "./text.js";
import { waitWording } from "./waits.js";

/** Why a card is not moving, and what to do about it. */
export function statusOf(card: Card): Pick<CardView, "waitsFor" | "next"> {
  if (!isLive(card)) return { waitsFor: null, next: null };
  if (card.stage && card.stage !== "testing") return { waitsFor: "landing now", next: null };
  const problems = verdictOn(card)?.findings.filter(blocks) ?? [];
  const [first] = problems;
  if (first)
    return { waitsFor: `blocked by ${listed([...new Set(problems.map(({ rule }) => rule))])}`, next: first.next };
  // With plain git there is no App to advise on, and the reason ends with its own next step.
  if (card.pull === null && card.refusal?.kind === "refused")
    return { waitsFor: "blocked: its last landing was refused", next: oneLine(card.refusal.reason) };
  if (card.refusal !== null)
    return { waitsFor: `blocked: ${refusalInBrief(card.refusal)}`, next: refusalAdvice(card.target, card.refusal) };

  const wait = waitOf(card);
  const { title, next: advice = null, links = [] } = waitWording(wait);
  const next = advice && links.length > 0 ? `${advice} See ${linksInText(links)}.` : advice;
  if (card.state === "blocked") return { waitsFor: `blocked: ${title}`, next };
  if (wait.kind === "fault") return { waitsFor: `${title}: ${code(oneLine(wait.error))}`, next };
  const why = wait.kind === "request" ? whyNoRequest(card) : undefined;
  return { waitsFor: why ? `${title}: ${why}` : title, next };
}

function whyNoRequest({ notice }: Card): string | undefined {
  if (notice?.kind === "not-allowed") return `${code(notice.login)} may not ask`;
  const lapse = notice && isLapse(notice) ? lapseText(notice) : undefined;
  return lapse && `the last one was withdrawn (${lapse})`;
}
