import { CHECKS, landingsIn } from "./checker/checks.js";
import type { History, Offer } from "./checker/history.js";
import type { Strike } from "./lane.js";
import type { Result } from "./run.js";
import { kindsOn, STAGES } from "./schedule.js";

export function reportOf({ strikes, histories, processes, spending, writes, failures, evidence }: Result): string {
  const outcomes = histories.flatMap(({ attempts }) => attempts.map(({ outcome, stage }) => outcome ?? stage));
  const fates = histories.flatMap((history) => history.offers.map((offer) => fateOf(history, offer)));
  const runs = histories.flatMap(({ ciRuns }) => ciRuns ?? []).filter(({ isTestMerge }) => isTestMerge);
  const results = runs.map(({ result, isAnnounced }) => (isAnnounced ? result : `${result}, and its webhook was lost`));
  const effects = strikes.map(({ kind, effect }) => `${kind}: ${effect}`);
  const verdict =
    failures.length === 0
      ? [`Passed all ${Object.keys(CHECKS).length} checks.`]
      : ["FAILED:", ...failures.map((failure) => `  ${failure}`), `The logs and the histories are in ${evidence}.`];
  const sections = [
    strikes.length > 0 ? stageTable(strikes) : [],
    tally("faults", effects),
    tally("cards", fates),
    tally("attempts", outcomes),
    runs.length > 0 ? tally("runs of CI on test branches", results) : [],
    writes.length > 0 ? tally("writes", writes) : [],
    spending.map(({ what, perCard, budget }) => `${perCard.toFixed(2)} ${what} for each landed card, of ${budget}`),
    processes.map(({ name, landed }) => `${name}: logged ${landed} landings`),
    verdict,
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

function stageTable(strikes: Strike[]): string[] {
  const row = (title: string, cells: (string | number)[]) =>
    title.padEnd(17) + cells.map((cell) => String(cell || "-").padStart(10)).join("");
  const counts = (some: Strike[]) => [
    ...STAGES.map((stage) => some.filter((strike) => strike.stage === stage).length),
    some.length,
  ];
  const kinds = kindsOn("scaled").filter((kind) => strikes.some((strike) => strike.kind === kind));
  const attempts = new Set(strikes.flatMap(({ attempt }) => attempt ?? []));
  return [
    row("", [...STAGES, "all"]),
    ...kinds.map((kind) => row(kind, counts(strikes.filter((strike) => strike.kind === kind)))),
    row("all", counts(strikes)),
    `They struck ${strikes.filter(({ isFirst }) => isFirst).length} held requests, in ${attempts.size} attempts.`,
    `${strikes.filter(({ open }) => open > 1).length} struck while several attempts were open.`,
  ];
}

function fateOf(history: History, { pull, badHeads, isBroken, withdrawal }: Offer): string {
  const isDone = history.cards.some((card) => card.pull === pull && card.state === "done");
  if (isDone) return withdrawal ? "done, withdrawn too late" : "done";
  if (landingsIn(history).some((landing) => landing.pull === pull)) return "pushed, and not done";
  if (withdrawal) return withdrawal.tooLateFor ? "withdrawn" : "withdrawn, with no proof that the Guard knew in time";
  if (isBroken) return "kept out by CI";
  return badHeads.length > 0 ? "kept out for a conflict" : "ready, and not landed";
}

function tally(noun: string, items: string[]): string[] {
  const lineOf = (item: string) => `${String(items.filter((other) => other === item).length).padStart(6)}  ${item}`;
  return [`${items.length} ${noun}`, ...[...new Set(items)].sort().map(lineOf)];
}
