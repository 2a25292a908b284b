import type { TargetChange } from "../model/target-change.js";
import { code, listed, plural } from "./text.js";
import { cardName } from "./waits.js";

export function targetWarnings({ targets, missing, dropped }: TargetChange): string[] {
  return [
    ...missing.map((name) => `There is no branch ${code(name)}.`),
    ...(targets.length === 0 ? ["No branch would be guarded."] : []),
    ...dropped.map(({ target, cards }) => `${code(target)} would no longer be guarded.${lossOf(cards)}`),
  ];
}

export function notConfirmed(change: TargetChange): string {
  return `Nothing was changed. ${targetWarnings(change).join(" ")} If that is meant, add \`"confirm": true\`.`;
}

function lossOf(cards: TargetChange["dropped"][number]["cards"]): string {
  if (cards.length === 0) return "";
  const requested = cards.filter(({ request }) => request).map(cardName);
  const withdrawal = ` and withdraws ${plural(requested.length, "request")} to land: ${listed(requested, 10)}`;
  return ` That takes ${plural(cards.length, "card")} off the board${requested.length > 0 ? withdrawal : ""}.`;
}
