// What someone has asked the board to show, and which cards that is.
import type { CardState } from "./card.js";
import { covers, patternsMeet } from "./declarations/patterns.js";

export const FILTER_FIELDS = ["q", "agent", "state", "path"] as const;
export const FILTER_LIMIT = 400;

/** As it was typed, less the spaces around it. An empty field lets every card through. */
export type BoardFilter = Record<(typeof FILTER_FIELDS)[number], string>;

/** In the board's order: what needs attention comes first. */
export const COLUMNS = ["blocked", "working", "queued", "done"] as const;
export const FILTER_STATES = ["blocked", "working", "queued", "integrating", "done"] as const;

export type Column = (typeof COLUMNS)[number];

/** All of a card that a filter can see. */
export interface Searchable {
  pull: number | null;
  /** The one that it declares, and its author. */
  agents: string[];
  /** Its title, intent, branch and symbols. */
  words: string[];
  /** Paths, folders and globs. */
  declared: string[];
  touched: string[];
}

export function filterOf(query: Record<string, string | undefined>): BoardFilter {
  const [q = "", agent = "", state = "", path = ""] = FILTER_FIELDS.map((name) => query[name]?.trim());
  return { q, agent, state: state.toLowerCase(), path };
}

export function isFiltering(filter: BoardFilter): boolean {
  return Object.values(filter).some(Boolean);
}

export function columnOf(state: string): Column | undefined {
  return COLUMNS.find((column) => column === (state === "integrating" ? "queued" : state));
}

export function isInState(state: CardState, wanted: string): boolean {
  return wanted === "" || wanted === state || wanted === columnOf(state);
}

/** Tests a card against all but the state. `agents` are those of every card. */
export function matcherOf({ q, agent, path }: BoardFilter, agents: string[]): (card: Searchable) => boolean {
  const tests = [
    ...(q ? termsOf(q).map(hasTerm) : []),
    ...(agent ? [isByAgent(agent, agents)] : []),
    ...(path ? [(card: Searchable) => filesAt(path, card).length > 0] : []),
  ];
  return (card) => tests.every((test) => test(card));
}

/** As in `.gitignore`, a name with no folder before it is found at any depth. */
export function filesAt(typed: string, { declared, touched }: Searchable): string[] {
  const path = folded(typed)
    .replace(/^(["'`])(.*)\1$/, "$2")
    .replace(/[\\/]+/g, "/");
  const rooted = path.replace(/^(\.?\/)+|^\.$|\/$/g, "") || "**";
  const anywhere = /\/./.test(path) ? rooted : `**/${rooted}`;
  const isCovered = (file: string): boolean => covers(anywhere, folded(file));
  const meets = (pattern: string): boolean => isCovered(pattern) || patternsMeet(rooted, folded(pattern));
  return [...new Set([...touched.filter(isCovered), ...declared.filter(meets)])];
}

function termsOf(search: string): string[] {
  const terms = folded(search)
    .replace(/#\s+(?=\d)/g, "#")
    .matchAll(/"([^"]+)"|[^\s"]+/g);
  return [...terms].map(([word, phrase]) => phrase ?? word);
}

function hasTerm(term: string): (card: Searchable) => boolean {
  if (/^#\d+$/.test(term)) return ({ pull }) => pull === Number(term.slice(1));
  return (card) => String(card.pull ?? "") === term || textOf(card).includes(term);
}

const texts = new WeakMap<Searchable, string>();

function textOf(card: Searchable): string {
  const text = texts.get(card) ?? folded([card.words, card.agents, card.declared, card.touched].flat().join("\n"));
  texts.set(card, text);
  return text;
}

/** Part of a name will do, unless it is another agent's whole name: `agent-1` is not `agent-12`. */
function isByAgent(typed: string, agents: string[]): (card: Searchable) => boolean {
  const nameOf = (agent: string): string => folded(agent).replace(/^@/, "");
  const wanted = nameOf(typed);
  const isWhole = agents.some((agent) => nameOf(agent) === wanted);
  return (card) => card.agents.map(nameOf).some((name) => (isWhole ? name === wanted : name.includes(wanted)));
}

function folded(text: string): string {
  return text.normalize().toLowerCase();
}
