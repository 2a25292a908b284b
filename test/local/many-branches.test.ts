import { expect, test } from "vitest";
import { updateOverlaps } from "../../src/guard/reserve/footprint.js";
import { overlappingWorkOf } from "../../src/guard/reserve/overlap-findings.js";
import { syncCards } from "../../src/local/sync.js";
import { liveCards } from "../../src/store/cards.js";
import { overlapsOn } from "../../src/store/overlaps.js";
import { numberedLines } from "../support/work-tree.js";
import { Machine } from "./fixture.js";

test("among many branches on one file, each shows its most pressing neighbours, and a conflict comes first", async () => {
  const machine = await Machine.create({ "a.txt": numberedLines(80) });
  for (let number = 1; number <= 13; number++)
    await machine.worktree(`task-${number}`, { "a.txt": [`line ${number * 5}.`, "Changed."] });
  await machine.worktree("the-rival", { "a.txt": ["line 5.", "Another."] });
  const guard = await machine.guard();
  const { context } = guard;
  const cards = () => liveCards(context.store.db, context.repository.id);

  await syncCards(guard);
  const [oldest, ...others] = await cards();
  for (const card of [...others, oldest]) await updateOverlaps(context, card);

  for (const card of await cards())
    expect(card.overlapping).toEqual(overlappingWorkOf(card, await overlapsOn(context.store.db, card.id, 10), {}));
  const colliding = (await cards()).filter(({ overlapping }) => overlapping.collisions.length > 0);
  expect(colliding.map(({ branch }) => branch).sort()).toEqual(["task-1", "the-rival"]);
});
