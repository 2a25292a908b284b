import type { CardView, Declared, Mode } from "../model/views.js";
import type { OverlapView } from "../model/work.js";
import { alsoText } from "./card-status.js";
import { overlapText } from "./findings/overlaps.js";
import { code, inSections, listed, plural, printable, shortened, shortId } from "./text.js";
import { placeText } from "./waits.js";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

const COLUMNS = ["BRANCH", "STATE", "VERDICT", "OVERLAPS", "RUN", "UNCOMMITTED", "NOW"];

/** With `all`, the landed cards are shown too. */
export function statusInTerminal(mode: Mode, cards: CardView[], { all = false, verbose = false } = {}): string {
  const shown = cards.filter(({ state }) => all || state !== "done");
  if (shown.length === 0) return `No work is under way (${mode} mode).`;
  const headline = `${plural(shown.length, "card")} (${mode} mode).`;
  return inSections([[headline], ...(verbose ? shown.map(cardLines) : [aligned([COLUMNS, ...shown.map(cardRow)])])]);
}

function cardRow(card: CardView): string[] {
  const { branch, pull, state, lastVerdict, overlaps, run, uncommitted } = card;
  const rivals = overlaps.map((other) => `${other.branch}${other.willConflict.length > 0 ? " (conflict)" : ""}`);
  const cells = [
    pull === null ? branch : `#${pull} ${branch}`,
    state,
    lastVerdict,
    listed(rivals, 1),
    run && "live",
    uncommitted && plural(uncommitted, "file"),
    nowText(card),
  ];
  return cells.map((cell) => printable(cell || "-"));
}

/** Work that is merely under way is best told by what it is for. */
function nowText({ commit, target, queue, state, obstacles, waitsFor, intent }: CardView): string | null {
  if (commit !== null) return `on ${target} as ${shortId(commit)}`;
  if (queue) return placeText(queue);
  return state === "working" && obstacles.length === 0 ? intent && JSON.stringify(shortened(intent, 60)) : waitsFor;
}

function aligned(rows: string[][]): string[] {
  const widths = COLUMNS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export function declaredInTerminal(mode: Mode, { declaration, conflicts, unmatched, waitsFor }: Declared): string {
  const lines = [
    `Declared ${code(declaration.branch)} (${mode} mode). It lives 10 minutes; \`declare --heartbeat\` renews it.`,
    ...(conflicts.length > 0 ? conflicts.map(overlapLine) : ["It overlaps no other work."]),
    unmatched.length > 0 &&
      `Nothing in the repository matches ${listed(unmatched.map(code), 10)}. Check the spelling, unless it is new.`,
    waitsFor,
  ];
  return lines.flatMap((line) => (line ? printable(line) : [])).join("\n");
}

function cardLines(card: CardView): string[] {
  const { branch, pull, state, agent, intent, files, symbols, path, waitsFor, next, commit } = card;
  const quoted = (text: string | null) => text && JSON.stringify(shortened(text, 200));
  const fields = {
    agent: quoted(agent),
    intent: quoted(intent),
    path,
    verdict: card.lastVerdict,
    run: card.run,
    changes: card.uncommitted && plural(card.uncommitted, "uncommitted file"),
    files: listed(files.map(code), 6),
    symbols: listed(symbols.map(code), 6),
    relies: listed(card.declaration?.dependencies.map(code) ?? [], 6),
    now: commit === null ? waitsFor : `on ${card.target} as ${shortId(commit)}`,
    next,
    queue: card.queue && placeText(card.queue),
  };
  return [
    [pull !== null && `#${pull}`, branch, state, age(card.ageSeconds)].filter(Boolean).join("  "),
    ...Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name.padEnd(8)} ${value}` : [])),
    ...card.obstacles.slice(1).map((obstacle) => `  ${"".padEnd(8)} ${alsoText(obstacle)}`),
    ...card.overlaps.map((overlap) => `  overlap  ${overlapText(overlap)}`),
  ];
}

function overlapLine(overlap: OverlapView): string {
  return `Warning: ${overlapText(overlap)}`;
}

export function age(seconds: number, word: "old" | "ago" = "old"): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["s", 1];
  return `${Math.floor(seconds / length)} ${unit} ${word}`;
}

/** To the next smaller unit, such as "3 min 20 s". */
export function duration(seconds: number): string {
  const parts = UNITS.map(([unit, length], index) => ({
    unit,
    count: Math.floor((seconds % (UNITS[index - 1]?.[1] ?? Number.POSITIVE_INFINITY)) / length),
  }));
  const first = parts.findIndex(({ count }) => count > 0);
  const shown = first < 0 ? [] : parts.slice(first, first + 2).filter(({ count }) => count > 0);
  return shown.map(({ count, unit }) => `${count} ${unit}`).join(" ") || "0 s";
}
