// A verdict as GitHub Actions shows it: workflow commands in the log, and a job summary.
import { randomUUID } from "node:crypto";
import { blocks, type Finding, type Verdict } from "../model/verdict.js";
import { ONLY_GITHUB_CONFLICTS } from "./branch-update.js";
import { checkRunOnCommit } from "./check-run.js";
import { nextInWorkflow } from "./findings/analysis.js";
import { placeOf } from "./findings/summary.js";
import { verdictInTerminal } from "./terminal.js";
import { code, oneLine, printable, shortened, shortId } from "./text.js";

const MESSAGE_LIMIT = 4000;

interface Properties {
  title?: string;
  file?: string;
  line?: number;
  endLine?: number;
}

export function annotation(level: "error" | "warning", message: string, properties: Properties = {}): string {
  const escaped = (text: string, special: RegExp) => text.replace(special, encodeURIComponent);
  const pairs = Object.entries({ title: "Integration Guard", ...properties })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${level} ${pairs.join(",")}::${escaped(shortened(message, MESSAGE_LIMIT), /[%\r\n]/g)}`;
}

export function verdictInWorkflowLog(found: Verdict): string {
  const verdict = forWorkflow(found);
  // The runner obeys commands in any line of the log, and a verdict quotes the branch's own text.
  const resume = randomUUID();
  return [
    `::stop-commands::${resume}`,
    verdictInTerminal(verdict),
    `::${resume}::`,
    ...verdict.findings.map(annotationOf),
    ...(needsUpdate(verdict) ? [annotation("warning", ONLY_GITHUB_CONFLICTS)] : []),
  ].join("\n");
}

export function verdictInJobSummary(verdict: Verdict): string {
  const judged = `This is the verdict on ${shortId(verdict.head)}, merged into ${shortId(verdict.target)}.`;
  const lead = needsUpdate(verdict) ? `${judged} ${ONLY_GITHUB_CONFLICTS}` : judged;
  const { title, summary } = checkRunOnCommit(forWorkflow(verdict), lead, { takesComments: false });
  return `## Integration Guard\n\n**${title}**\n\n${summary}\n`;
}

function forWorkflow(verdict: Verdict): Verdict {
  return {
    ...verdict,
    findings: verdict.findings.map((finding) => ({ ...finding, next: nextInWorkflow(finding.next) })),
  };
}

/** GitHub shows ten of each level, so each finding gets one. It places them in the head's files, not the merged ones. */
function annotationOf(finding: Finding): string {
  const { path = finding.path, line, endLine } = finding.inHead?.[0] ?? {};
  const title = [finding.rule, line === undefined && printable(placeOf(finding))].filter(Boolean).join(" at ");
  const message = [finding.message, finding.next].map(printable).join("\n");
  return annotation(blocks(finding) ? "error" : "warning", message, { title, file: path, line, endLine });
}

function needsUpdate({ outcome, resolved }: Verdict): boolean {
  return outcome === "clear" && resolved.length > 0;
}

export function unreadableEvent(path: string, diagnostic: string): string {
  return `Cannot read the workflow's event in ${code(path)}, which GITHUB_EVENT_PATH names: ${oneLine(diagnostic)}`;
}

export function cannotFetch(diagnostic: string): string {
  return `Could not fetch the commits to judge from \`origin\`. In a private repository, \`actions/checkout\` must keep its credentials, as it does by default.\n${diagnostic}`;
}

export function descriptionNotRead(pull: number, diagnostic: string): string {
  return `Could not read the present description of #${pull}, so the verdict may miss what it declares: ${oneLine(diagnostic)}`;
}
