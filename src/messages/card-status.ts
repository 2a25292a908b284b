// Why a card is not moving, and what to do about it.
import { type Card, hasObstacle, isLive, stackParentOf, verdictOn } from "../model/card.js";
import { isLapse } from "../model/notice.js";
import { isBlocking } from "../model/obstacles.js";
import type { Refusal } from "../model/refusal.js";
import { blocks } from "../model/verdict.js";
import type { CardView, ObstacleView, QueuePlace } from "../model/views.js";
import { type Wait, waitOf, waitsOf } from "../model/waits.js";
import { type Link, linksInText } from "./links.js";
import { markdown } from "./markdown.js";
import { lapseText } from "./notices.js";
import { refusalAdvice, refusalInBrief, refusalTitle } from "./refusal.js";
import { code, listed, oneLine } from "./text.js";
import { cardName, waitWording } from "./waits.js";

/** A page shows an obstacle in parts, where plain text has them in `waitsFor` and `next`. */
export interface WordedObstacle extends ObstacleView {
  brief: string;
  advice?: string;
  /** Another program's words. */
  quote?: string;
  links?: Link[];
  /** The merge that CI was given. */
  commit?: string;
  isBlocking: boolean;
}

export interface Mark {
  kind: "request" | "suspect" | "hold" | "draft" | "stacked";
  text: string;
}

export function statusOf(card: Card): Pick<CardView, "waitsFor" | "next" | "obstacles"> {
  if (!isLive(card)) return { waitsFor: null, next: null, obstacles: [] };
  if (isLanding(card)) return { waitsFor: "landing now", next: null, obstacles: [] };
  const obstacles = obstaclesOf(card).map(({ kind, waitsFor, next }) => ({ kind, waitsFor, next }));
  const { waitsFor, next } = obstacles[0] ?? wordedWait(card, waitOf(card));
  return { waitsFor, next, obstacles };
}

/** What people have asked for and made of a card, which its state and its first obstacle can hide. */
export function marksOf(card: Card, queue?: QueuePlace | null): Mark[] {
  if (!isLive(card)) return [];
  const parent = stackParentOf(card);
  const turn = queue && (queue.place === 1 ? "next in the queue" : `no. ${queue.place} in the queue`);
  const marks: (Mark | false | null | undefined)[] = [
    card.request && { kind: "request", text: turn ?? "requested" },
    queue?.isSuspect && { kind: "suspect", text: "suspect" },
    hasObstacle(card, "hold") && { kind: "hold", text: "on hold" },
    hasObstacle(card, "draft") && { kind: "draft", text: "draft" },
    parent && { kind: "stacked", text: `stacked on ${cardName(parent)}` },
  ];
  return marks.flatMap((mark) => mark || []);
}

/** For a card with nothing in its way. An attempt that a dead process left is not landing until another takes it up. */
export function progressOf(card: Card, isUnderWay: boolean): string | null {
  return isLanding(card) && !isUnderWay ? "in flight" : statusOf(card).waitsFor;
}

/** For each obstacle but the first, which has been told of already. */
export function alsoText({ waitsFor, next }: ObstacleView): string {
  return `Also ${waitsFor}. ${next ?? ""}`.trim();
}

export function furtherObstaclesInMarkdown(card: Card): string[] {
  const further = statusOf(card).obstacles.slice(1);
  return further.length > 0 ? [further.map((obstacle) => `- ${markdown(alsoText(obstacle))}`).join("\n")] : [];
}

/** The most pressing comes first. */
export function obstaclesOf(card: Card): WordedObstacle[] {
  if (!isLive(card) || isLanding(card)) return [];
  const found: WordedObstacle[] = [];
  const problems = verdictOn(card)?.findings.filter(blocks) ?? [];
  const brief = `blocked by ${listed([...new Set(problems.map(({ rule }) => rule))])}`;
  if (problems[0]) found.push({ kind: "findings", waitsFor: brief, next: problems[0].next, brief, isBlocking: true });
  if (card.refusal) found.push(wordedRefusal(card, card.refusal));
  // The Guard's own check waits for nobody else, and in `check-only` there is no landing to wait for.
  const waits = waitsOf(card).filter(
    ({ kind }) => found.length === 0 || (kind !== "own-check" && kind !== "check-only"),
  );
  return [...found, ...waits.map((wait) => wordedWait(card, wait))];
}

function isLanding({ stage }: Card): boolean {
  return stage !== null && stage !== "testing";
}

function wordedRefusal({ pull, target }: Card, refusal: Refusal): WordedObstacle {
  const worded = (why: string, next: string): WordedObstacle => ({
    ...{ kind: "refusal", waitsFor: `blocked: ${why}`, next },
    ...{ brief: refusalTitle(refusal), advice: next, isBlocking: true },
    quote: refusal.kind === "refused" ? refusal.reason : undefined,
    links: refusal.kind === "tests-failed" ? refusal.checks : undefined,
    commit: "commit" in refusal ? refusal.commit : undefined,
  });
  if (pull !== null) return worded(refusalInBrief(refusal), refusalAdvice(target, refusal));
  // With plain git there is no App to advise on, and the reason ends with its own next step.
  return refusal.kind === "refused"
    ? worded("its last landing was refused", oneLine(refusal.reason))
    : worded("the tests failed on its merge", "Mend what fails, and land again.");
}

function wordedWait(card: Card, wait: Wait): WordedObstacle {
  const { title, next: advice, links = [] } = waitWording(wait);
  const next = advice && links.length > 0 ? `${advice} See ${linksInText(links)}.` : (advice ?? null);
  const detail = wait.kind === "fault" ? code(oneLine(wait.error)) : wait.kind === "request" && whyNoRequest(card);
  const isStuck = isBlocking(card.obstacles.find((obstacle) => obstacle === wait));
  return {
    ...{ kind: wait.kind, waitsFor: [isStuck && "blocked", title, detail].filter(Boolean).join(": "), next },
    ...{ brief: title, advice, links, isBlocking: isStuck },
    quote: wait.kind === "fault" ? wait.error : undefined,
  };
}

function whyNoRequest({ notice }: Card): string | undefined {
  if (notice?.kind === "not-allowed") return `${code(notice.login)} may not ask`;
  const lapse = notice && isLapse(notice) ? lapseText(notice) : undefined;
  return lapse && `the last one was withdrawn (${lapse})`;
}
