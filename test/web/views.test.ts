import { expect, test } from "vitest";
import { filterOf } from "../../src/model/board-filter.js";
import { QueuePage } from "../../src/web/views/queue.js";
import { Tile } from "../../src/web/views/tile.js";
import { readyCard } from "../model/cards.js";

const place = { person: { csrf: "" }, name: "acme/app", path: "/repos/acme/app", gitHubUrl: "" };

/** One card, in a run that began twice the usual time ago. */
function queueWith(stage: string, isCheckOnly = false) {
  const run = { branch: "run", commit: "c", cards: ["a"], since: new Date(0).toISOString() };
  const queue = { target: "main", usualRunSeconds: 30, runs: [run], flakes: [], cards: [{ id: "a", runs: ["run"] }] };
  const page = { queues: [queue], cards: [{ ...readyCard("a"), stage }], isTrain: true, isCheckOnly, now: 60_000 };
  return String(QueuePage({ place, page }));
}

test("a run is overdue only until its cards begin to land", () => {
  expect(queueWith("testing")).toContain("longer than usual");
  expect(queueWith("pushing")).not.toContain("longer than usual");
});

test("the queue says when the mode keeps everything from landing", () => {
  expect([true, false].map((is) => queueWith("testing", is).includes("lands nothing"))).toEqual([true, false]);
});

test("a tile names its target where the board has several", () => {
  const view = { pull: null, branch: "a", target: "next", overlaps: [], symbols: [], commit: null };
  const entry = { view, at: 0, searchable: { declared: [], touched: [] } };
  const tileOn = (board) => String(Tile({ place, board, entry, filter: filterOf({}) }));
  expect(tileOn({ hasSeveralTargets: true })).toContain("into next");
  expect(tileOn({ hasSeveralTargets: false })).not.toContain("next");
});
