import type { Finding, Verdict } from "../model/verdict.js";
import { labelledSides, settledHeading } from "./findings/merging.js";
import { causeName } from "./findings/phrases.js";
import { placeOf, tally } from "./findings/summary.js";
import { code, inSections, listed, plural, shortId } from "./text.js";

export const NEEDS_WSL =
  "Integration Guard does not run on Windows itself. Install it inside WSL (`wsl --install`), and keep the repository on WSL's own disk.";

export function verdictInTerminal(verdict: Verdict, uncommitted: string[] = []): string {
  const { outcome, head, target, base, findings, unchecked, resolved } = verdict;
  const commits = `head ${shortId(head)}, target ${shortId(target)}, merge-base ${base ? shortId(base) : "none"}`;
  return inSections([
    [`${outcome === "clear" ? "Clear" : "Blocked"}: ${tally(findings)} (${commits})`],
    uncommitted.length > 0 ? [leftOut(uncommitted)] : [],
    ...findings.map(findingLines),
    resolved.length > 0
      ? [`${settledHeading(verdict)}:`, ...resolved.map((one) => `  ${placeOf(one)}: ${one.how}`)]
      : [],
    unchecked.length > 0 ? ["Not checked:", ...unchecked.map(({ path, reason }) => `  ${path}: ${reason}`)] : [],
  ]);
}

function leftOut(paths: string[]): string {
  return `Only commits were judged. The verdict leaves out ${plural(paths.length, "uncommitted file")}: ${listed(paths.map(code), 5)}.`;
}

function findingLines(finding: Finding): string[] {
  const { severity, rule, id, message, causes, alsoAt = [], next } = finding;
  return [
    [severity, rule, placeOf(finding), `[${id}]`].filter(Boolean).join("  "),
    `  ${message}`,
    ...(alsoAt.length > 0 ? [`  Also at: ${listed(alsoAt.map(placeOf), 10)}`] : []),
    ...causes.map((cause) => `  Cause: ${[causeName(cause), cause.title, placeOf(cause)].filter(Boolean).join(", ")}`),
    ...labelledSides(finding.sides).flatMap(({ label, lines }) => [
      `  ${label}`,
      ...lines.map((line) => `    | ${line}`),
    ]),
    `  Next: ${next}`,
  ];
}
