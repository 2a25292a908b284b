// All that one card's page shows.
import { mergeOf } from "../../analysis/merge.js";
import { questionOf } from "../../analysis/question.js";
import { changeNear, type ExcerptLine, linesAround } from "../../git/excerpts.js";
import type { GitDir } from "../../git/git-dir.js";
import { landedPaths } from "../../git/landed-paths.js";
import { treeOf } from "../../git/objects.js";
import type { Card } from "../../model/card.js";
import type { Event } from "../../model/event.js";
import { DEFAULT_SETTINGS } from "../../model/settings.js";
import type { Finding, Place, Verdict } from "../../model/verdict.js";
import type { CardDetail } from "../../model/views.js";
import { eventsOfCard } from "../../store/events.js";
import { isLeased } from "../../store/lease.js";
import type { RepositoryContext } from "../context.js";
import { fetchCommits } from "../observe/targets.js";
import { cardNamed, detailOf } from "./card-views.js";
import { type SettledDiff, settledDiffs } from "./settled-diffs.js";

const MOST_EVENTS = 100;
const MOST_ILLUSTRATED = 10;

export interface Excerpt {
  path: string;
  lines: ExcerptLine[];
}

export interface FindingExcerpts {
  /** At the finding's own place, which is counted in the merged tree. */
  merged?: Excerpt;
  /** The branch's part in it, where that is other code. */
  own?: Excerpt;
  /** The change on the target that it collides with. */
  cause?: Excerpt;
}

export interface CardPageData {
  card: Card;
  view: CardDetail;
  /** By the finding's id. */
  excerpts: Map<string, FindingExcerpts>;
  settled: SettledDiff[];
  events: Event[];
  isLeased: boolean;
}

/** By the card's id, or its pull request's number. */
export async function readCardPage(context: RepositoryContext, name: string): Promise<CardPageData> {
  const card = await cardNamed(context, name);
  const view = await detailOf(context, card);
  if (view.commit !== null) view.files = await landedFiles(context, view.commit).catch(() => view.files);
  const events = (await eventsOfCard(context.store.db, card.id, MOST_EVENTS)).filter((event) => !isTidying(event));
  const stored = { card, view, events, isLeased: await isLeased(context.store, card.repositoryId) };
  const excerpts = new Map<string, FindingExcerpts>();
  const { verdict } = view;
  if (!verdict) return { ...stored, excerpts, settled: [] };

  const { dir } = context.clone;
  const findings = verdict.findings.slice(0, MOST_ILLUSTRATED);
  const hasCode = verdict.resolved.length > 0 || findings.some(({ line, causes }) => line || causes.length > 0);
  // The clone is a cache, and may have lost the objects. The verdict's words stand without them.
  const tree = hasCode ? await mergedTree(context, card, verdict).catch(() => undefined) : undefined;
  for (const finding of findings) excerpts.set(finding.id, await excerptsOf(dir, card, tree, finding));
  return { ...stored, excerpts, settled: await settledDiffs(dir, verdict, tree) };
}

/** A card's footprint ends with its landing. */
async function landedFiles(context: RepositoryContext, commit: string): Promise<string[]> {
  await fetchCommits(context, [commit]);
  return (await landedPaths(context.clone.dir, [commit])).get(commit) ?? [];
}

/** These follow every landing, and would read as if it had been undone. */
function isTidying({ kind, state }: Event): boolean {
  return state === "done" && ["closed", "label-spent", "label-gone"].includes(kind);
}

/** A verdict names no tree while a conflict remains, and another worker's is not in this clone. Both merge the same again. */
async function mergedTree(context: RepositoryContext, card: Card, verdict: Verdict): Promise<string | undefined> {
  const { base, target, head, tree, resolved } = verdict;
  const git = context.clone.dir;
  await fetchCommits(context, [head, target]);
  if (tree !== null && (await treeOf(git, tree).catch(() => {}))) return tree;
  const question = questionOf({
    ...{ git, target, head, targetName: { branch: card.target, remote: context.host.remoteName(card) } },
    settings: { ...DEFAULT_SETTINGS, resolve: resolved.length > 0 ? "safe" : "off" },
    // A base that the target does not hold has landed as a squash.
    squashedHeads: base === null ? [] : [base],
  });
  return (await mergeOf(question))?.tree;
}

async function excerptsOf(
  dir: GitDir,
  card: Card,
  tree: string | undefined,
  { path, line, endLine, inHead: [inHead] = [], causes: [cause] }: Finding,
): Promise<FindingExcerpts> {
  const around = (where: string, place: Place) => excerptOf(place.path, linesAround(dir, where, place));
  const merged = tree && path && line ? await around(tree, { path, line, endLine }) : undefined;
  const own = inHead && (await around(card.head, inHead));
  const causePath = cause?.path ?? path;
  return {
    merged: merged && withSidesNamed(merged, card),
    own: meantIn(own).every((text) => meantIn(merged).includes(text)) ? undefined : own,
    cause:
      cause && causePath ? await excerptOf(causePath, changeNear(dir, cause.commit, causePath, cause.line)) : undefined,
  };
}

/** git labels a conflict's markers with commit ids. */
function withSidesNamed({ path, lines }: Excerpt, { target, branch }: Card): Excerpt {
  const named = (text: string): string =>
    text.replace(/^(<+|>+) [0-9a-f]{40,}/, (_, marker) => `${marker} ${marker.startsWith("<") ? target : branch}`);
  return { path, lines: lines.map((line) => ({ ...line, text: named(line.text) })) };
}

function meantIn(excerpt: Excerpt | undefined): string[] {
  return excerpt?.lines.flatMap(({ mark, text }) => (mark === "meant" ? text : [])) ?? [];
}

async function excerptOf(path: string, reading: Promise<ExcerptLine[]>): Promise<Excerpt | undefined> {
  const lines = await reading.catch(() => []);
  return lines.length > 0 ? { path, lines } : undefined;
}
