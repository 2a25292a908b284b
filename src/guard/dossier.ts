// All that one card's page shows.
import { changeNear, type ExcerptLine, linesAround } from "../git/excerpts.js";
import type { Card } from "../model/card.js";
import type { Event } from "../model/event.js";
import type { Finding, Verdict } from "../model/verdict.js";
import type { CardDetail } from "../model/views.js";
import { eventsOfCard } from "../store/events.js";
import type { Site } from "./guard.js";
import { fetchCommits } from "./targets.js";
import { cardNamed, detailOf } from "./views.js";

const MOST_EVENTS = 100;
const MOST_ILLUSTRATED = 10;

export interface Excerpt {
  path: string;
  lines: ExcerptLine[];
}

/** The code that a finding is about, and the change on the target that it collides with. */
export interface Evidence {
  own?: Excerpt;
  cause?: Excerpt;
}

export interface Dossier {
  card: Card;
  view: CardDetail;
  /** By the finding's id. */
  evidence: Map<string, Evidence>;
  events: Event[];
}

/** By the card's id, or its pull request's number. */
export async function dossierOf(site: Site, name: string): Promise<Dossier> {
  const card = await cardNamed(site, name);
  const view = await detailOf(site, card);
  const { verdict } = view;
  // A worker judged it, perhaps in another clone.
  if (verdict?.findings.length) await fetchCommits(site, [verdict.head, verdict.target]).catch(() => {});
  const evidence = new Map<string, Evidence>();
  for (const finding of verdict?.findings.slice(0, MOST_ILLUSTRATED) ?? [])
    evidence.set(finding.id, await evidenceOf(site, verdict as Verdict, finding));
  return { card, view, evidence, events: await eventsOfCard(site.store.db, card.id, MOST_EVENTS) };
}

async function evidenceOf({ clone: { dir } }: Site, { head, tree }: Verdict, finding: Finding): Promise<Evidence> {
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
