// What the check says on a commit that is no card's head.
import type { CardName } from "../model/notice.js";
import { code, listed } from "./text.js";
import { cardName } from "./waits.js";

export function testMergeLead(cards: CardName[], target: string): string {
  return `This commit merges ${listed(cards.map(cardName), 20)} into ${code(target)}, and lands once CI has passed it. The verdict is that of the last.`;
}

export function queueGroupLead(card: CardName, target: string): string {
  return `This is the verdict on ${cardName(card)}, merged into ${code(target)} with all that is ahead of it in the queue.`;
}

export function queueGroupDiffers(card: Pick<CardName, "pull" | "branch">): string {
  return `The queue's commit is not the merge of ${cardName(card)} that the Guard can judge. If its branch has moved, add it to the queue again. If it holds commits that have landed as a squash, rebase it first.`;
}
