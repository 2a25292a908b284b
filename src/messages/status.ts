import type { CardView, Declared, Mode } from "../model/views.js";
import type { OverlapView } from "../model/work.js";
import { alsoText } from "./card-status.js";
import { overlapText } from "./findings/overlaps.js";
import { code, listed, plural, printable, shortened, shortId } from "./text.js";
import { placeText } from "./waits.js";

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

export function statusInTerminal(mode: Mode, cards: CardView[]): string {
  const headline =
    cards.length > 0 ? `${plural(cards.length, "card")} (${mode} mode).` : `No work is under way (${mode} mode).`;
  return [[headline], ...cards.map(cardLines)].map((lines) => lines.map(printable).join("\n")).join("\n\n");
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

export function age(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["s", 1];
  return `${Math.floor(seconds / length)} ${unit} old`;
}
