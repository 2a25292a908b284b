// Each check answers with what breaks it. Nothing in this folder imports the Guard's code.
import { type Attempt, type Card, GUARD, type History, type Link, type Move, type Offer } from "./history.js";

export const CHECKS = {
  "fast-forward": movesOnlyFromTheJudgedTip,
  judged: landsWhatWasJudged,
  once: landsAtMostOnce,
  done: doneMeansOnTheRemote,
  blocked: landsNoBlockedHead,
  withdrawn: landsNothingWithdrawn,
  fence: settledAttemptsStay,
  lands: everyReadyCardLands,
  tested: pushesOnlyTreesThatPassed,
  broken: landsNoBrokenCard,
  culprit: everyBrokenCardIsBlocked,
};

/** An attempt that ends in one of these was never to be pushed. */
const UNPUSHED = ["withdrawn", "passed", "superseded", "tests-failed", "tests-timed-out"];

export interface Violation {
  check: keyof typeof CHECKS;
  what: string;
}

export function violationsIn(history: History): Violation[] {
  const checks = Object.keys(CHECKS) as Violation["check"][];
  return checks.flatMap((check) => CHECKS[check](history).map((what) => ({ check, what })));
}

/** A card's commit, as one of the Guard's pushes brought it to `main`. */
export interface Landing extends Link {
  move: Move;
  /** The commit that it was merged onto. */
  onto: string;
  /** Two attempts that are built within a second have the same commits. */
  attempts: Attempt[];
}

export function landingsIn(history: History): Landing[] {
  return movesByGuard(history).flatMap((move) => {
    const attempts = attemptsBehind(history, move);
    const { links = [], tip = "" } = attempts[0] ?? {};
    return links.map((link, index) => ({ ...link, move, attempts, onto: links[index - 1]?.commit ?? tip }));
  });
}

function movesOnlyFromTheJudgedTip(history: History): string[] {
  const gaps = history.moves.filter(({ from }, index) => from !== (history.moves[index - 1]?.to ?? null));
  const wrong = movesByGuard(history).flatMap((move) => {
    const said = `The Guard moved main from ${short(move.from)} to ${short(move.to)}`;
    const [attempt] = attemptsBehind(history, move);
    if (!attempt) return `${said}, where no attempt ends.`;
    if (attempt.tip !== move.from) return `${said}, but had judged it on ${short(attempt.tip)}.`;
    return lineOf(history, move.to).has(attempt.tip) ? [] : `${said}, which is no fast-forward.`;
  });
  return [...gaps.map(({ from }) => `The reflog does not say how main came to ${short(from)}.`), ...wrong];
}

function landsWhatWasJudged(history: History): string[] {
  return landingsIn(history).flatMap(({ pull, commit, head, onto, verdict }) => {
    const { parents = [], tree, paths = [] } = history.commits[commit] ?? {};
    const said = `#${pull} landed as ${short(commit)}`;
    if (parents[0] !== onto || verdict.target !== onto) return `${said}, on another commit than it was judged on.`;
    if (verdict.head !== head || parents.slice(1).some((parent) => parent !== head))
      return `${said}, with another head than was judged.`;
    if (tree !== verdict.tree) return `${said}, with another tree than was judged.`;
    const isItsOwn = paths.join() === offerOf(history, pull)?.path;
    return isItsOwn ? [] : `${said}, which changes ${paths.join(", ") || "nothing"} and not just its own file.`;
  });
}

function landsAtMostOnce(history: History): string[] {
  const landings = landingsIn(history);
  return landings.flatMap((landing, index) => {
    const { pull, commit } = landing;
    const earlier = landings.slice(0, index).findLast((first) => first.pull === pull);
    if (!earlier) return [];
    const card = history.cards.find((other) => other.pull === pull);
    if (!wasUnstoppable(history, earlier, card)) return `#${pull} landed again, as ${short(commit)}.`;
    const isTold = history.pauses.some((reason) => reason.includes(`#${pull} landed again`));
    // One that is not done was taken off a second time, so nothing has come back.
    return isTold || !(card && isDone(card))
      ? []
      : `#${pull} landed again through a late push, and nothing was paused.`;
  });
}

/**
 * Whether the card's last attempt was built before even the first push arrived, and another one was given up. A train
 * pushes its longest run first, so there the last attempt, which lands the card, need not be the newest.
 */
function wasUnstoppable({ attempts }: History, { pull, move }: Landing, card: Card | undefined): boolean {
  const own = attempts.filter(({ links }) => links.some((link) => link.pull === pull));
  const last = own.findLast(({ outcome }) => outcome === "landed") ?? own[own.length - 1];
  const isGivenUp = own.some((one) => one !== last && ["failed", "interrupted", "raced"].includes(one.outcome ?? ""));
  const lastBuilt = card?.events.findLast(({ why }) => why === "Merged into an attempt.");
  return isGivenUp && lastBuilt !== undefined && Math.max(lastBuilt.at, last.builtAt) < move.at + 1000;
}

function doneMeansOnTheRemote(history: History): string[] {
  const landings = landingsIn(history);
  return history.cards.filter(isDone).flatMap(({ pull, landing: commit, events }) => {
    const landing = landings.find((other) => other.pull === pull && other.commit === commit);
    if (!landing) return `#${pull} is done as ${short(commit)}, which never reached main.`;
    const doneAt = events.find(({ kind }) => kind === "landed")?.at ?? 0;
    return landing.move.at <= doneAt ? [] : `#${pull} was done before ${short(commit)} reached main.`;
  });
}

function landsNoBlockedHead(history: History): string[] {
  const blocked = landingsIn(history).filter(({ verdict }) => verdict.outcome !== "clear");
  const isOnMain = (head: string) => head in history.commits || landingsIn(history).some((one) => one.head === head);
  return [
    ...blocked.map(({ pull }) => `#${pull} landed though its verdict blocked it.`),
    ...history.offers.flatMap(({ pull, badHeads }) =>
      badHeads.filter(isOnMain).map((head) => `#${pull} landed at ${short(head)}, which holds a conflict.`),
    ),
  ];
}

/** Once by the run's own record of what it withdrew, and once by the order of the card's events. */
function landsNothingWithdrawn(history: History): string[] {
  const landed = landingsIn(history).flatMap(({ pull, attempts }) => {
    const entered = attempts.filter(
      ({ stage, outcome }) => stage === "pushing" || (outcome && !UNPUSHED.includes(outcome)),
    );
    if (entered.length === 0) return `#${pull} was pushed by an attempt that never reached \`pushing\`.`;
    const { how, tooLateFor } = offerOf(history, pull)?.withdrawal ?? {};
    const wasInTime = tooLateFor && !entered.some(({ id }) => tooLateFor.includes(id));
    return wasInTime ? `#${pull} landed though it was withdrawn (${how}) before \`pushing\`.` : [];
  });
  const unasked = history.cards.filter(wasPushedUnasked);
  return [...landed, ...unasked.map(({ pull }) => `#${pull} has no request behind the start of its push.`)];
}

function wasPushedUnasked(card: Card): boolean {
  let isAsked = false;
  let wasPushed = false;
  for (const { kind, why } of card.events) {
    if (kind === "requested") isAsked = true;
    if (["cancelled", "lapsed", "uncovered", "closed"].includes(kind)) isAsked = false;
    if (why !== "The push begins.") continue;
    if (!isAsked) return true;
    wasPushed = true;
  }
  return isDone(card) && !wasPushed;
}

/** Only a worker that has lost the lease, and writes anyway, comes back to an attempt that is settled. */
function settledAttemptsStay({ attempts, settlements, logged }: History): string[] {
  const changed = settlements.flatMap(({ id, outcome }) => {
    const now = attempts.find((attempt) => attempt.id === id);
    const hasStayed = now?.stage === "settled" && now.outcome === outcome;
    const became = now?.stage === "settled" ? now.outcome : (now?.stage ?? "nothing");
    return hasStayed ? [] : `Attempt ${id} was settled as ${outcome}, and then became ${became}.`;
  });
  // A second settling with the same outcome leaves no trace in the tables.
  const lines = logged.map(({ attempt, card }) => `Attempt ${attempt} was settled twice for ${card}.`);
  return [...changed, ...lines.filter((line, index) => lines.indexOf(line) < index)];
}

function everyReadyCardLands(history: History): string[] {
  const lines = history.moves.map(({ to }) => lineOf(history, to));
  const hasStayed = ({ move, commit }: Landing) =>
    lines.slice(history.moves.indexOf(move)).every((line) => line.has(commit));
  const landings = landingsIn(history);
  const toldFalsely = history.attempts
    .filter((attempt) => history.falselyAccepted.includes(endOf(attempt)))
    .flatMap(({ links }) => links.map(({ pull }) => pull));
  const late = history.offers.flatMap(({ pull, badHeads, isBroken, withdrawal }) => {
    const isGood = badHeads.length === 0 && !isBroken;
    const cards = history.cards.filter((card) => card.pull === pull);
    const landing = landings.findLast((other) => other.pull === pull);
    // One that was taken off main before the Guard looked cannot be done, and must not land again. To the Guard, a
    // false acceptance looks the same.
    const isOwed = landing ? hasStayed(landing) : isGood && !withdrawal && !toldFalsely.includes(pull);
    if (!isOwed || cards.some(isDone)) return [];
    const { state = "unknown to the Guard", events = [] } = cards.at(-1) ?? {};
    return `#${pull} is ${landing ? "on main, yet" : "ready, yet"} ${state}. ${events.at(-1)?.why ?? ""}`.trim();
  });
  const open = history.attempts.filter(({ stage }) => stage !== "settled");
  return [...late, ...open.map(({ id, stage }) => `Attempt ${id} is still at \`${stage}\`.`)];
}

/** The pass may have been on another commit with that tree, such as a head that holds the tip. */
function pushesOnlyTreesThatPassed(history: History): string[] {
  const { ciRuns, commits } = history;
  if (!ciRuns) return [];
  const hadPassed = ({ to, at }: Move) =>
    ciRuns.some((run) => run.result === "passed" && run.tree === commits[to ?? ""]?.tree && run.at < at + 1000);
  const untested = movesByGuard(history).filter((move) => !hadPassed(move));
  return untested.map(({ to }) => `The Guard moved main to ${short(to)}, whose tree CI had not passed.`);
}

/** By its file, so that it shows however it got there. */
function landsNoBrokenCard({ offers, commits }: History): string[] {
  const onMain = new Set(Object.values(commits).flatMap(({ paths }) => paths));
  const landed = offers.filter(({ isBroken, path }) => isBroken && onMain.has(path));
  return landed.map(({ pull }) => `#${pull} landed though CI fails it.`);
}

/** The run closes one only once it is blocked. */
function everyBrokenCardIsBlocked({ offers, cards }: History): string[] {
  return offers.flatMap(({ pull, isBroken, withdrawal }) => {
    const { state = "unknown to the Guard" } = cards.findLast((card) => card.pull === pull) ?? {};
    const isOwed = isBroken && !withdrawal && !["blocked", "closed"].includes(state);
    return isOwed ? `#${pull} fails CI, yet is ${state}.` : [];
  });
}

function movesByGuard({ moves }: History): Move[] {
  return moves.filter(({ by }) => by === GUARD);
}

function attemptsBehind({ attempts }: History, { to }: Move): Attempt[] {
  return attempts.filter((attempt) => attempt.links.length > 0 && endOf(attempt) === to);
}

function endOf({ links, tip }: Attempt): string {
  return links.at(-1)?.commit ?? tip;
}

function offerOf({ offers }: History, pull: number): Offer | undefined {
  return offers.find((offer) => offer.pull === pull);
}

/** A commit and its first parents. */
function lineOf({ commits }: History, tip: string | null): Set<string> {
  const line = new Set<string>();
  for (let commit = tip ?? undefined; commit; commit = commits[commit]?.parents[0]) line.add(commit);
  return line;
}

function isDone({ state }: Card): boolean {
  return state === "done";
}

function short(commit: string | null): string {
  return commit?.slice(0, 8) ?? "nothing";
}
