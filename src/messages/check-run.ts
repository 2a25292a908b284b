import { type Card, hasObstacle, verdictOn } from "../model/card.js";
import { blocks, type Finding, type Unchecked, type Verdict } from "../model/verdict.js";
import type { QueuePlace } from "../model/views.js";
import { waitOf } from "../model/waits.js";
import { ONLY_GITHUB_CONFLICTS } from "./branch-update.js";
import { furtherObstaclesInMarkdown } from "./card-status.js";
import { findingsInMarkdown } from "./findings/in-markdown.js";
import { settledHeading } from "./findings/merging.js";
import { placeOf, tally } from "./findings/summary.js";
import { linksInMarkdown } from "./links.js";
import { fitted, markdown } from "./markdown.js";
import { alarmOf } from "./pause.js";
import { faultInMarkdown, refusalInMarkdown, refusalTitle } from "./refusal.js";
import { code, plural, shortened, shortId } from "./text.js";
import { HOW_TO_ASK, placeText, waitWording } from "./waits.js";

const TEXT_LIMIT_BYTES = 65_000;
const RESOLVED_LIMIT_BYTES = 3000;
const UNCHECKED_LIMIT_BYTES = 8000;
/** All that one request may carry. */
const MOST_ANNOTATIONS = 50;

export interface Annotation {
  path: string;
  line: number;
  endLine: number;
  isBlocking: boolean;
  title: string;
  message: string;
}

export interface CheckRun {
  isClear: boolean;
  /** An error has delayed the verdict, and the Guard will try again. That is no failure of the branch's. */
  isPending?: boolean;
  title: string;
  summary: string;
  text?: string;
  annotations: Annotation[];
  buttons: ("land" | "retry")[];
}

export function checkRunFor(card: Card, place?: QueuePlace): CheckRun {
  const verdict = verdictOn(card);
  const findings = verdict?.findings ?? [];
  const { isClear, title, lead } = headline(card, verdict);
  const buttons: CheckRun["buttons"] = [];
  if (!card.landing && !card.request && !hasObstacle(card, "check-only")) buttons.push("land");
  if (!card.landing && !isClear) buttons.push("retry");
  return {
    isClear,
    isPending: !card.landing && !verdict,
    // A title is shown as plain text.
    title: shortened(title.replaceAll("`", ""), 250),
    summary: [
      lead,
      ...(place ? [markdown(`When this was written, it was ${placeText(place)}.`)] : []),
      ...furtherObstaclesInMarkdown(card),
      ...findingsInMarkdown(findings),
      ...resolvedInMarkdown(verdict),
      ...uncheckedInMarkdown(verdict?.unchecked ?? []),
    ].join("\n\n"),
    text: verdict ? verdictAsJson(verdict) : undefined,
    annotations: findings.flatMap(annotationsOf).slice(0, MOST_ANNOTATIONS),
    buttons,
  };
}

/** For a commit that is no card's head: a merge queue's group, the end of a chain that CI is to test, or a workflow's. */
export function checkRunOnCommit(verdict: Verdict, lead: string, { takesComments = true } = {}): CheckRun {
  const { outcome, findings, unchecked } = verdict;
  const clear = findings.length > 0 ? `Clear with ${tally(findings)}` : "Clear";
  return {
    isClear: outcome === "clear",
    title: outcome === "clear" ? clear : `Blocked: ${tally(findings)}`,
    summary: [
      markdown(lead),
      ...findingsInMarkdown(findings, { takesComments }),
      ...resolvedInMarkdown(verdict),
      ...uncheckedInMarkdown(unchecked),
    ].join("\n\n"),
    text: verdictAsJson(verdict),
    annotations: [],
    buttons: [],
  };
}

export function checkRunWithoutVerdict(reason: string): CheckRun {
  return { isClear: false, title: "Not judged", summary: markdown(reason), annotations: [], buttons: [] };
}

function headline(card: Card, verdict: Verdict | null): { isClear: boolean; title: string; lead: string } {
  const target = code(card.target);
  if (card.landing) {
    const commit = shortId(card.landing.commit);
    const alarm = alarmOf(card.landing);
    if (alarm) return { isClear: false, title: `Landed as ${commit}, ${alarm.title}`, lead: markdown(alarm.text) };
    return { isClear: true, title: `Landed as ${commit}`, lead: `It is on ${target}, as commit ${commit}.` };
  }
  if (!verdict) return { isClear: false, title: "Not judged yet", lead: faultInMarkdown(card.fault ?? "") };
  if (verdict.outcome === "blocked") {
    return {
      isClear: false,
      title: `Blocked: ${tally(verdict.findings)}`,
      lead: `It cannot land on ${target} as it is.`,
    };
  }
  if (card.refusal !== null) {
    return {
      isClear: false,
      title: `Blocked: ${refusalTitle(card.refusal)}`,
      lead: refusalInMarkdown(card.target, card.refusal),
    };
  }

  const wait = waitOf(card);
  const { title, next = "", links } = waitWording(wait);
  if (card.state === "blocked")
    return {
      isClear: false,
      title: `Blocked: ${title}`,
      lead: [markdown(next), ...linksInMarkdown(links)].join("\n\n"),
    };

  const warnings = verdict.findings.length > 0 ? ` with ${tally(verdict.findings)}` : "";
  const isLeftToHost = wait.kind === "check-only" && verdict.resolved.length > 0;
  const usual = wait.kind === "request" ? `To land it, ${HOW_TO_ASK}.` : next;
  const advice = isLeftToHost ? ONLY_GITHUB_CONFLICTS : usual;
  const lead =
    wait.kind === "fault" ? faultInMarkdown(wait.error) : markdown(`It merges into ${target}. ${advice}`.trim());
  return { isClear: true, title: `Clear${warnings}, ${title}`, lead: [lead, ...linksInMarkdown(links)].join("\n\n") };
}

function resolvedInMarkdown(verdict: Verdict | null): string[] {
  if (!verdict?.resolved.length) return [];
  const lines = verdict.resolved.map((one) => `- ${markdown(`${code(placeOf(one))}: ${one.how}`)}`);
  return [
    `**${settledHeading(verdict)}**`,
    fitted(lines, RESOLVED_LIMIT_BYTES, (count) => `- and ${count} more`).join("\n"),
  ];
}

function uncheckedInMarkdown(unchecked: Unchecked[]): string[] {
  if (unchecked.length === 0) return [];
  const lines = unchecked.map(({ path, reason }) => `- ${markdown(`${code(path)}: ${reason}`)}`);
  return ["**Not checked**", fitted(lines, UNCHECKED_LIMIT_BYTES, (count) => `- and ${count} more`).join("\n")];
}

function annotationsOf(finding: Finding): Annotation[] {
  const message = shortened(`${finding.message}\n${finding.next}`, 10_000);
  return (finding.inHead ?? []).map(({ path, line, endLine = line }) => ({
    path,
    line,
    endLine: Math.max(line, endLine),
    isBlocking: blocks(finding),
    title: finding.rule,
    message,
  }));
}

/** Programs parse this, so an overlong verdict loses whole entries and stays JSON. */
function verdictAsJson(verdict: Verdict): string {
  const { findings, unchecked, resolved } = verdict;
  const lists = [findings, unchecked, resolved];
  for (let most = Math.max(...lists.map(({ length }) => length)); ; most = Math.floor(most / 2)) {
    const kept = {
      ...verdict,
      findings: findings.slice(0, most),
      unchecked: unchecked.slice(0, most),
      resolved: resolved.slice(0, most),
    };
    const leftOut = lists.reduce((sum, { length }) => sum + Math.max(0, length - most), 0);
    const note =
      leftOut > 0 ? `${plural(leftOut, "item")} did not fit. \`integration-guard check\` lists all.\n\n` : "";
    // No line of JSON starts with a backtick, so nothing in it can close the fence.
    const text = `${note}\`\`\`json\n${JSON.stringify(kept, null, 1)}\n\`\`\``;
    if (most === 0 || Buffer.byteLength(text) <= TEXT_LIMIT_BYTES) return text;
  }
}
