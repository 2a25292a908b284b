import { readdir, readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { CHECKS, type Violation, violationsIn } from "./checker/checks.js";
import { type Attempt, type CiRun, GUARD, type History } from "./checker/history.js";

/** #1 and #2 land on `tip` in one push, as `one` and `two`. #3 holds a conflict, and stays out. */
function goodHistory(): History {
  const link = (pull: number, commit: string, target: string) => ({
    ...{ pull, commit, head: `head${pull}` },
    verdict: { outcome: "clear", target, head: `head${pull}`, tree: `tree${pull}` },
  });
  const events = () => [
    { kind: "requested", why: "Asked.", at: 1000 },
    { kind: "staged", why: "The push begins.", at: 2000 },
    { kind: "landed", why: "On the target.", at: 3500 },
  ];
  const links = [link(1, "one", "tip"), link(2, "two", "one")];
  return {
    moves: [
      { from: null, to: "tip", by: "admin", at: 0 },
      { from: "tip", to: "two", by: GUARD, at: 3000 },
    ],
    commits: {
      root: { parents: [], tree: "", paths: [] },
      tip: { parents: ["root"], tree: "", paths: [] },
      one: { parents: ["tip", "head1"], tree: "tree1", paths: ["1.txt"] },
      two: { parents: ["one", "head2"], tree: "tree2", paths: ["2.txt"] },
    },
    attempts: [{ id: "A", tip: "tip", stage: "settled", outcome: "landed", builtAt: 1500, links }],
    cards: [
      { pull: 1, state: "done", landing: "one", events: events() },
      { pull: 2, state: "done", landing: "two", events: events() },
      { pull: 3, state: "blocked", landing: null, events: [] },
    ],
    offers: [1, 2, 3].map((pull) => ({ pull, path: `${pull}.txt`, badHeads: pull === 3 ? ["head3"] : [] })),
    settlements: [{ id: "A", outcome: "landed" }],
    logged: ["pull/1", "pull/2"].map((card) => ({ attempt: "A", card })),
    falselyAccepted: [],
    ciRuns: null,
    pauses: [],
  };
}

type Edit = (history: History) => unknown;

function after(edit: Edit): Violation[] {
  const history = goodHistory();
  edit(history);
  return violationsIn(history);
}

function someoneMoves({ moves }: History, to: string | null, place = moves.length): void {
  moves.splice(place, 0, { from: moves[place - 1].to, to, by: "admin", at: 0 });
  if (moves[place + 1]) moves[place + 1].from = to;
}

function addAttempt({ attempts }: History, changes: Partial<Attempt>): void {
  attempts.push({ ...structuredClone(attempts[0]), id: "B", ...changes });
}

function addReadyCard(history: History, state = "queued"): void {
  history.offers.push({ pull: 4, path: "4.txt", badHeads: [] });
  history.cards.push({ pull: 4, state, landing: null, events: [] });
}

/** #2 is squashed onto `two` once more. */
function landAgain(history: History): void {
  const verdict = { outcome: "clear", target: "two", head: "head2", tree: "tree2" };
  history.commits.again = { parents: ["two"], tree: "tree2", paths: ["2.txt"] };
  addAttempt(history, { tip: "two", links: [{ pull: 2, head: "head2", commit: "again", verdict }] });
  history.moves.push({ from: "two", to: "again", by: GUARD, at: 4000 });
}

/** An attempt was given up, and its push arrives when the one that replaced it has landed and been taken off. */
function pushLate(history: History, builtAt = 1500): void {
  history.attempts.unshift({ ...structuredClone(history.attempts[0]), id: "0", outcome: "failed" });
  for (const { events } of history.cards) events.push({ kind: "staged", why: "Merged into an attempt.", at: builtAt });
  someoneMoves(history, "tip");
  history.moves.push({ from: "tip", to: "two", by: GUARD, at: 9000 });
}

/** The repository is under `test_merge`, and CI has run once. */
function runCi(history: History, changes: Partial<CiRun> = {}): void {
  history.ciRuns = [{ tree: "tree2", result: "passed", isTestMerge: true, isAnnounced: true, at: 2500, ...changes }];
}

function addBrokenCard(history: History, state: string): void {
  addReadyCard(history, state);
  history.offers[3].isBroken = true;
}

const set = Object.assign;

/** For each check, what it must say of each bad history. */
const BAD: Record<Violation["check"], Record<string, [says: string, edit: Edit]>> = {
  "fast-forward": {
    "a push onto a rewound main": ["from root to two, but had judged it on tip", (h) => someoneMoves(h, "root", 1)],
    "a push that brings back a deleted main": ["from nothing to two", (h) => someoneMoves(h, null, 1)],
    "a forced push": ["no fast-forward", (h) => set(h.commits.one, { parents: ["root", "head1"] })],
    "a push that no attempt stored": ["where no attempt ends", (h) => h.attempts.pop()],
    "a push of a bare tip that was tested": [
      "where no attempt ends",
      (h) => set(h.attempts[0], { tip: "two", links: [] }),
    ],
    "a reflog with its start missing": ["does not say how main came to tip", (h) => h.moves.shift()],
  },
  judged: {
    "another tree": ["another tree", (h) => set(h.commits.two, { tree: "other" })],
    "another head": ["another head", (h) => set(h.commits.two, { parents: ["one", "newer"] })],
    "a verdict on another head": ["another head", (h) => set(h.attempts[0].links[0].verdict, { head: "older" })],
    "a verdict on another tip": ["another commit", (h) => set(h.attempts[0].links[1].verdict, { target: "tip" })],
    "a landing that drops another's file": ["1.txt, 2.txt", (h) => h.commits.two.paths.unshift("1.txt")],
  },
  once: {
    "a second squash": ["#2 landed again", landAgain],
    "a late push that goes unnoticed": ["nothing was paused", pushLate],
    "an attempt that was built after the late push had come": [
      "#1 landed again, as one",
      (h) => [pushLate(h, 5000), h.pauses.push("#1 landed again", "#2 landed again")],
    ],
    "a run that was built after it, for cards that were under test already": [
      "#1 landed again, as one",
      (h) => [pushLate(h), set(h.attempts[1], { builtAt: 5000 }), h.pauses.push("#1 landed again", "#2 landed again")],
    ],
    "a second push after a rewind": [
      "#1 landed again",
      (h) => [someoneMoves(h, "tip"), h.moves.push({ from: "tip", to: "two", by: GUARD, at: 4000 })],
    ],
  },
  done: {
    "Done with no push": ["#1 is done as one, which never reached main", (h) => h.moves.pop()],
    "Done as another card's commit": ["#1 is done as two", (h) => set(h.cards[0], { landing: "two" })],
    "Done ahead of the push": ["#1 was done before", (h) => set(h.moves[1], { at: 4000 })],
  },
  blocked: {
    "a blocking verdict": ["verdict blocked", (h) => set(h.attempts[0].links[0].verdict, { outcome: "blocked" })],
    "a conflict that the Guard called clear": ["#2 landed at head2", (h) => h.offers[1].badHeads.push("head2")],
    "a conflict that rode in": ["#3 landed at head3", (h) => set(h.commits, { head3: h.commits.tip })],
  },
  withdrawn: {
    "a withdrawal in time": ["(held)", (h) => set(h.offers[0], { withdrawal: { how: "held", tooLateFor: ["Z"] } })],
    "a push after a cancel": [
      "no request",
      (h) => h.cards[0].events.splice(1, 0, { kind: "cancelled", why: "", at: 0 }),
    ],
    "a push that nobody asked for": ["no request", (h) => h.cards[0].events.shift()],
    "a landing with no start on record": ["no request", (h) => h.cards[0].events.splice(1, 1)],
    "a push by a withdrawn attempt": ["never reached", (h) => set(h.attempts[0], { outcome: "withdrawn" })],
    "a push by a superseded attempt": ["never reached", (h) => set(h.attempts[0], { outcome: "superseded" })],
  },
  fence: {
    "an attempt that is settled twice": ["then became raced", (h) => set(h.attempts[0], { outcome: "raced" })],
    "the same outcome twice": ["A was settled twice for pull/2", (h) => h.logged.push({ ...h.logged[1] })],
    "an attempt that is opened again": ["then became pushing", (h) => set(h.attempts[0], { stage: "pushing" })],
  },
  lands: {
    "a card that stays queued": ["#4 is ready, yet queued", addReadyCard],
    "a good card that is blocked": ["#4 is ready, yet blocked", (h) => addReadyCard(h, "blocked")],
    "a card that was never seen": ["unknown to the Guard", (h) => [addReadyCard(h), h.cards.pop()]],
    "a card on main that is not done": ["#2 is on main, yet queued", (h) => set(h.cards[1], { state: "queued" })],
    "an attempt left open": ["B is still at `built`", (h) => addAttempt(h, { stage: "built", outcome: null })],
    "a test of the bare tip left open": [
      "B is still",
      (h) => addAttempt(h, { stage: "testing", outcome: null, links: [] }),
    ],
  },
  tested: {
    "a push with no run": ["to two, whose tree CI had not passed", (h) => set(h, { ciRuns: [] })],
    "a pass of the front of the chain alone": ["had not passed", (h) => runCi(h, { tree: "tree1" })],
    "a red run": ["had not passed", (h) => runCi(h, { result: "flaked" })],
    "a pass that came after the push": ["had not passed", (h) => runCi(h, { at: 4000 })],
  },
  broken: {
    "a broken card in a chain": ["#1 landed though CI fails it", (h) => set(h.offers[0], { isBroken: true })],
    "a broken card that rode in": [
      "#4 landed",
      (h) => [addBrokenCard(h, "blocked"), h.commits.tip.paths.push("4.txt")],
    ],
  },
  culprit: {
    "a broken card that stays queued": ["#4 fails CI, yet is queued", (h) => addBrokenCard(h, "queued")],
  },
};

const GOOD: Record<string, Edit> = {
  "a plain landing": () => {},
  "a test merge that passed": runCi,
  "a tree that passed on a head": (h) => runCi(h, { isTestMerge: false }),
  "a broken card that is blocked": (h) => addBrokenCard(h, "blocked"),
  "a test of the bare tip": (h) =>
    h.attempts.unshift({ id: "0", tip: "two", stage: "settled", outcome: "passed", builtAt: 0, links: [] }),
  "a rewind after Done": (h) => someoneMoves(h, "tip"),
  "a rewind ahead of the verifying fetch": (h) => [someoneMoves(h, "one"), set(h.cards[1], { state: "closed" })],
  "a deletion and a restoration": (h) => [someoneMoves(h, null, 1), someoneMoves(h, "tip", 2)],
  "a late push of an interrupted attempt": (h) => [set(h.attempts[0], { outcome: "interrupted" }), h.settlements.pop()],
  "a withdrawal after `pushing`": (h) => set(h.offers[0], { withdrawal: { how: "held", tooLateFor: ["A"] } }),
  "a withdrawn card that stays out": (h) => [
    addReadyCard(h, "working"),
    set(h.offers[3], { withdrawal: { how: "cancelled", tooLateFor: [] } }),
  ],
};

describe.for(Object.keys(CHECKS) as Violation["check"][])("the check `%s`", (check) => {
  test.for(Object.keys(BAD[check]))("finds %s", (name) => {
    const [says, edit] = BAD[check][name];
    expect(after(edit)).toContainEqual({ check, what: expect.stringContaining(says) });
  });
});

test.for(Object.keys(GOOD))("no check objects to %s", (name) => {
  expect(after(GOOD[name])).toEqual([]);
});

test("a false acceptance excuses only the cards of that push from landing", () => {
  const owedWhenTold = (commit: string) =>
    after((history) => {
      addReadyCard(history, "blocked");
      addAttempt(history, { outcome: "failed", links: [{ ...history.attempts[0].links[0], pull: 4, commit: "four" }] });
      history.falselyAccepted.push(commit);
    });

  expect(owedWhenTold("four")).toEqual([]);
  expect(owedWhenTold("two")).toMatchObject([{ check: "lands" }]);
});

test("the checker imports no file from outside its folder", async () => {
  const folder = new URL("checker/", import.meta.url);
  for (const name of await readdir(folder)) {
    expect(await readFile(new URL(name, folder), "utf8"), name).not.toMatch(/["']\.\.\//);
  }
});

test("a late push that nothing could stop passes once the Guard has paused for it", () => {
  expect(after((h) => [pushLate(h), h.pauses.push("#1 landed again", "#2 landed again")])).toEqual([]);
  expect(
    after((h) => [pushLate(h), h.attempts.reverse(), h.pauses.push("#1 landed again", "#2 landed again")]),
  ).toEqual([]);
});
