// All that one card's page shows.
import { changeNear, type ExcerptLine, linesAround } from "../../git/excerpts.js";
import type { Card } from "../../model/card.js";
import type { Event } from "../../model/event.js";
import type { Finding, Verdict } from "../../model/verdict.js";
import type { CardDetail } from "../../model/views.js";
import { eventsOfCard } from "../../store/events.js";
import type { RepositoryContext } from "../context.js";
import { fetchCommits } from "../observe/targets.js";
import { cardNamed, detailOf } from "./card-views.js";

const MOST_EVENTS = 100;
const MOST_ILLUSTRATED = 10;

export interface Excerpt {
  path: string;
  lines: ExcerptLine[];
}

/** The code that a finding is about, and the change on the target that it collides with. */
export interface FindingExcerpts {
  own?: Excerpt;
  cause?: Excerpt;
}

export interface CardPageData {
  card: Card;
  view: CardDetail;
  /** By the finding's id. */
  excerpts: Map<string, FindingExcerpts>;
  events: Event[];
}

/** By the card's id, or its pull request's number. */
export async function readCardPage(context: RepositoryContext, name: string): Promise<CardPageData> {
  const card = await cardNamed(context, name);
  const view = await detailOf(context, card);
  const { verdict } = view;
  // A worker judged it, perhaps in another clone.
  if (verdict?.findings.length) await fetchCommits(context, [verdict.head, verdict.target]).catch(() => {});
  const excerpts = new Map<string, FindingExcerpts>();
  for (const finding of verdict?.findings.slice(0, MOST_ILLUSTRATED) ?? [])
    excerpts.set(finding.id, await excerptsOf(context, verdict as Verdict, finding));
  return { card, view, excerpts, events: await eventsOfCard(context.store.db, card.id, MOST_EVENTS) };
}

async function excerptsOf(
  { clone: { dir } }: RepositoryContext,
  { head, tree }: Verdict,
  finding: Finding,
): Promise<FindingExcerpts> {
  const { path, line, endLine } = finding;
  const [inHead] = finding.inHead ?? [];
  const place = inHead ?? (tree !== null && path !== undefined && line !== undefined && { path, line, endLine });
  const [cause] = finding.causes;
  const causePath = cause?.path ?? path;
  return {
    own: place ? await excerptOf(place.path, linesAround(dir, inHead ? head : (tree ?? head), place)) : undefined,
    cause:
      cause && causePath ? await excerptOf(causePath, changeNear(dir, cause.commit, causePath, cause.line)) : undefined,
  };
}

/** The clone is a cache, and may have lost the objects. The finding's words stand without them. */
async function excerptOf(path: string, reading: Promise<ExcerptLine[]>): Promise<Excerpt | undefined> {
  const lines = await reading.catch(() => []);
  return lines.length > 0 ? { path, lines } : undefined;
}
