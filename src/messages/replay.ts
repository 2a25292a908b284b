import {
  isPartlyUnchecked,
  type Landed,
  outcomeOf,
  type Replay,
  type Replayed,
  type SkipReason,
} from "../model/replay.js";
import { SETTINGS_PATH } from "../model/settings.js";
import type { SettingsProblem } from "../model/settings-file.js";
import { placeOf } from "./findings/summary.js";
import { code, inSections, listed, plural, printable, shortened, shortId } from "./text.js";

const FETCH_HEADS = "git fetch origin '+refs/pull/*/head:refs/pull/*/head'";
const MOST_REASONS = 10;

const WHY_SKIPPED: Record<SkipReason, string> = {
  "head-not-fetched": `squashed, and the pull request's head is not here. Run ${code(FETCH_HEADS)}.`,
  "other-head": "the pull request that the subject names holds other changes than the commit.",
  "shallow-clone": "this shallow clone does not reach the merge-base.",
  "partial-clone": "this partial clone lacks files of that time. Replay in a clone made without `--filter`.",
};

export function noSuchTarget(name: string): string {
  return `${code(name)} names no commit here. Check its spelling, or fetch it.`;
}

export function invalidSettings(target: string, { path = SETTINGS_PATH, line, message }: SettingsProblem): string {
  return `${code(path)} on ${code(target)} is invalid, and a replay runs under it. Line ${line}: ${message}`;
}

export function progressLine(merge: Omit<Landed, "kind">, done: number, total: number): string {
  return printable(`[${done + 1}/${total}] ${shortId(merge.commit)} ${titleOf(merge)}`);
}

/** The summary comes last, where the terminal stops. */
export function replayInTerminal(replay: Replay): string {
  const { merges } = replay;
  const sections =
    merges.length === 0
      ? [[`No merges to replay on ${code(replay.target)}. A rebase or a fast-forward leaves none.`]]
      : [mergeTable(merges), ...merges.map(reasons), ruleTable(replay), uncheckedLines(merges), summaryLines(replay)];
  return inSections([...sections, gapLines(replay)]);
}

function mergeTable(merges: Replayed[]): string[] {
  const rows = merges.map((merge) => [
    shortId(merge.commit),
    outcomeOf(merge.verdict),
    isPartlyUnchecked(merge.verdict) ? plural(merge.verdict.unchecked.length, "path") : "",
    `${merge.seconds.toFixed(2)} s`,
    titleOf(merge),
  ]);
  return table([["Commit", "Verdict", "Unchecked", "Time", "Title"], ...rows]);
}

function reasons(merge: Replayed): string[] {
  const lines = merge.verdict.findings.flatMap((finding) => [
    `  ${[finding.severity, finding.rule, placeOf(finding)].filter(Boolean).join("  ")}`,
    `    ${finding.message}`,
  ]);
  const head = merge.kind === "octopus" ? ` (head ${shortId(merge.verdict.head)})` : "";
  return lines.length > 0 ? [`${shortId(merge.commit)} ${titleOf(merge)}${head}`, ...lines] : [];
}

function ruleTable({ summary }: Replay): string[] {
  const rows = summary.rules.map(({ rule, blocked, warned }) => [rule, String(blocked), String(warned)]);
  return rows.length > 0 ? table([["Rule", "Merges blocked", "Merges warned"], ...rows]) : [];
}

function uncheckedLines(merges: Replayed[]): string[] {
  const byReason = new Map<string, { commits: Set<Replayed>; paths: Set<string> }>();
  for (const merge of merges.filter(({ verdict }) => isPartlyUnchecked(verdict))) {
    for (const { path, reason } of merge.verdict.unchecked) {
      const { commits, paths } = byReason.get(reason) ?? { commits: new Set<Replayed>(), paths: new Set<string>() };
      byReason.set(reason, { commits: commits.add(merge), paths: paths.add(path) });
    }
  }
  const lines = [...byReason]
    .sort(([, a], [, b]) => b.commits.size - a.commits.size)
    .map(([reason, { commits, paths }]) => `  ${plural(commits.size, "merge")}, ${listed([...paths])}: ${reason}`);
  const rest = lines.length > MOST_REASONS ? [`  and ${lines.length - MOST_REASONS} more, which --json lists`] : [];
  return lines.length > 0 ? ["Not checked:", ...lines.slice(0, MOST_REASONS), ...rest] : [];
}

function summaryLines({ summary, target, seconds }: Replay): string[] {
  const { merges, diverged, clear, warned, blocked, conflicted, unchecked } = summary;
  return [
    `Replayed ${plural(merges, "merge")} on ${code(target)} in ${seconds.toFixed(1)} s. In ${diverged}, the target had moved on.`,
    ...shareTable(merges, [
      [clear, "clear"],
      [warned, "clear, with a warning"],
      [blocked, "blocked, though git found no conflict"],
      [conflicted, "had a text conflict that is not settled"],
      [unchecked, "were partly unchecked"],
    ]),
  ];
}

function gapLines({ skipped, isShallow, isInterrupted }: Replay): string[] {
  const counts = Object.entries(WHY_SKIPPED).flatMap(([reason, why]) => {
    const count = skipped.filter((merge) => merge.reason === reason).length;
    return count > 0 ? `Skipped ${plural(count, "commit")}: ${why}` : [];
  });
  return [
    ...counts,
    ...(isShallow ? ["The clone is shallow. Run `git fetch --unshallow` for its whole history."] : []),
    ...(isInterrupted ? ["Interrupted: older merges were not replayed."] : []),
  ];
}

function titleOf({ pull, title }: Omit<Landed, "kind">): string {
  return shortened(pull === undefined ? title : `#${pull} ${title}`, 60);
}

export type Share = [count: number, meaning: string];

export function shareTable(total: number, shares: Share[]): string[] {
  return shares.map(([count, meaning]) => {
    const percent = `${Math.round((100 * count) / total)}%`;
    return `  ${String(count).padStart(String(total).length)}  ${percent.padStart(4)}  ${meaning}`;
  });
}

function table(rows: string[][]): string[] {
  const widthOf = (column: number) => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  const widths = (rows[0] ?? []).map((_, column) => widthOf(column));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return padded.map((cells) => cells.join("  ").trimEnd());
}
