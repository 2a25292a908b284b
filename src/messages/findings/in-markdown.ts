import { isFixed } from "../../model/rules.js";
import { blocks, type Cause, type Finding } from "../../model/verdict.js";
import { fitted, markdown } from "../markdown.js";
import { code, listed, longestBacktickRun, plural, printable, shortId } from "../text.js";
import { labelledSides } from "./merging.js";
import { placeOf } from "./summary.js";

const LIMIT_BYTES = 50_000;

/** `takesComments` is false where no App would read a `/guard` command. */
export function findingsInMarkdown(
  findings: Finding[],
  { limitBytes = LIMIT_BYTES, takesComments = true } = {},
): string[] {
  const whenCut = (count: number) =>
    `${plural(count, "more finding")} did not fit. \`integration-guard check\` lists all.`;
  return fitted(
    findings.map((finding) => findingInMarkdown(finding, takesComments)),
    limitBytes,
    whenCut,
  );
}

function findingInMarkdown(finding: Finding, takesComments: boolean): string {
  const { id, rule, path, message, causes, alsoAt = [], next, accepted } = finding;
  const heading = `**${blocks(finding) ? "" : "Warning: "}${rule}**${path ? ` at ${code(placeOf(finding))}` : ""}`;
  const mayAccept = takesComments && blocks(finding) && !isFixed(rule);
  const otherPlaces = alsoAt.map((place) => code(placeOf(place)));
  const details = [
    ...causes.map((cause) => `Cause: ${causeLine(cause)}`),
    alsoAt.length > 0 && `Also at: ${listed(otherPlaces, 20)}`,
    accepted ? `Accepted by ${code(accepted.by)}: ${code(accepted.reason)}` : `Next: ${next}`,
    mayAccept && `If this is intended, a person with write access can comment ${code(`/guard accept ${id} <reason>`)}.`,
  ].filter((line) => line !== false);
  const sides = labelledSides(finding.sides).flatMap(({ label, lines }) => ["", label, ...fenced(lines)]);
  return [`${heading}: ${markdown(message)}`, "", ...details.map((line) => `- ${markdown(line)}`), ...sides].join("\n");
}

function fenced(lines: string[]): string[] {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(lines.join("\n")) + 1));
  return lines.length > 0 ? [fence, ...lines.map(printable), fence] : [];
}

function causeLine({ commit, pull, title, path, line }: Cause): string {
  const name = pull === undefined ? shortId(commit) : `#${pull} (${shortId(commit)})`;
  return `${name}${title ? ` ${code(title)}` : ""}${path ? `, at ${code(placeOf({ path, line }))}` : ""}`;
}
