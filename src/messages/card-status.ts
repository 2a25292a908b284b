// Why a card is not moving, and what to do about it.
import { type Card, isLive, verdictOn } from "../model/card.js";
import { isLapse } from "../model/notice.js";
import { isBlocking } from "../model/obstacles.js";
import { blocks } from "../model/verdict.js";
import type { CardView, ObstacleView } from "../model/views.js";
import { type Wait, waitOf, waitsOf } from "../model/waits.js";
import { linksInText } from "./links.js";
import { markdown } from "./markdown.js";
import { lapseText } from "./notices.js";
import { refusalAdvice, refusalInBrief } from "./refusal.js";
import { code, listed, oneLine } from "./text.js";
import { waitWording } from "./waits.js";

export function statusOf(card: Card): Pick<CardView, "waitsFor" | "next" | "obstacles"> {
  if (!isLive(card)) return { waitsFor: null, next: null, obstacles: [] };
  if (card.stage && card.stage !== "testing") return { waitsFor: "landing now", next: null, obstacles: [] };
  const obstacles = obstaclesOf(card);
  const { waitsFor, next } = obstacles[0] ?? viewOfWait(card, waitOf(card));
  return { waitsFor, next, obstacles };
}

/** For each obstacle but the first, which has been told of already. */
export function alsoText({ waitsFor, next }: ObstacleView): string {
  return `Also ${waitsFor}. ${next ?? ""}`.trim();
}

export function furtherObstaclesInMarkdown(card: Card): string[] {
  const further = statusOf(card).obstacles.slice(1);
  return further.length > 0 ? [further.map((obstacle) => `- ${markdown(alsoText(obstacle))}`).join("\n")] : [];
}

function obstaclesOf(card: Card): ObstacleView[] {
  const views: ObstacleView[] = [];
  const problems = verdictOn(card)?.findings.filter(blocks) ?? [];
  const rules = listed([...new Set(problems.map(({ rule }) => rule))]);
  if (problems[0]) views.push({ kind: "findings", waitsFor: `blocked by ${rules}`, next: problems[0].next });
  const { refusal } = card;
  // With plain git there is no App to advise on, and the reason ends with its own next step.
  if (card.pull === null && refusal?.kind === "refused")
    views.push({ kind: "refusal", waitsFor: "blocked: its last landing was refused", next: oneLine(refusal.reason) });
  else if (card.pull === null && refusal)
    views.push({
      kind: "refusal",
      waitsFor: "blocked: the tests failed on its merge",
      next: "Mend what fails, and land again.",
    });
  else if (refusal)
    views.push({
      kind: "refusal",
      waitsFor: `blocked: ${refusalInBrief(refusal)}`,
      next: refusalAdvice(card.target, refusal),
    });
  // The Guard's own check waits for nobody else, and in `check-only` there is no landing to wait for.
  const waits = waitsOf(card).filter(
    ({ kind }) => views.length === 0 || (kind !== "own-check" && kind !== "check-only"),
  );
  return [...views, ...waits.map((wait) => viewOfWait(card, wait))];
}

function viewOfWait(card: Card, wait: Wait): ObstacleView {
  const { kind } = wait;
  const { title, next: advice = null, links = [] } = waitWording(wait);
  const next = advice && links.length > 0 ? `${advice} See ${linksInText(links)}.` : advice;
  if (isBlocking(card.obstacles.find((obstacle) => obstacle === wait)))
    return { kind, waitsFor: `blocked: ${title}`, next };
  const detail = wait.kind === "fault" ? code(oneLine(wait.error)) : wait.kind === "request" && whyNoRequest(card);
  return { kind, waitsFor: detail ? `${title}: ${detail}` : title, next };
}

function whyNoRequest({ notice }: Card): string | undefined {
  if (notice?.kind === "not-allowed") return `${code(notice.login)} may not ask`;
  const lapse = notice && isLapse(notice) ? lapseText(notice) : undefined;
  return lapse && `the last one was withdrawn (${lapse})`;
}
