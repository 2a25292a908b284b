import { blocks } from "../model/verdict.js";
import type { CardDetail } from "../model/views.js";
import type { WaitOutcome } from "../model/wait-outcome.js";
import { notLandedYet } from "./client.js";
import { verdictInTerminal } from "./terminal.js";
import { code, printable, shellWord, shortId } from "./text.js";
import { placeText } from "./waits.js";

/** Where a card stands when the waiting ends, with all that there is to do. */
export function waitedText(outcome: WaitOutcome, card: CardDetail): string {
  const { branch, target, commit, queue, isRequested } = card;
  if (commit !== null) return `${code(branch)} has landed on ${code(target)} as ${shortId(commit)}.`;
  const land = code(`integration-guard land ${shellWord(branch)}`);
  return [
    `${code(branch)} has not landed${outcome === "waiting" ? " yet" : ""}.`,
    notLandedYet(card),
    queue && `It is ${placeText(queue)}.`,
    !isRequested && `When it is ready, ask to land it with \`complete_workspace_card\` or ${land}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function waitedInTerminal(outcome: WaitOutcome, card: CardDetail): string {
  const text = printable(waitedText(outcome, card));
  return card.verdict?.findings.some(blocks) ? `${text}\n\n${verdictInTerminal(card.verdict)}` : text;
}
