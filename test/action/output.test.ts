import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { analysisIncomplete } from "../../src/messages/findings/analysis.js";
import { code } from "../../src/messages/text.js";
import { verdictInJobSummary, verdictInWorkflowLog } from "../../src/messages/workflow.js";
import { type Finding, verdictOf } from "../../src/model/verdict.js";
import { commandsIn } from "./runner.js";

const PIECES = ["\n", "\r", "::", "::add-mask::a", "##[error]", ",line=9", "%0A", "%", "<img src=x>", "`", " ", "é"];
const usersText = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1 });

function verdictWith(finding: Partial<Finding>, unchecked = []) {
  const usual: Finding = { id: "1", rule: "text-conflict", severity: "block", message: "", next: "", causes: [] };
  return verdictOf({ base: "a", target: "b", head: "c", tree: null, findings: [{ ...usual, ...finding }], unchecked });
}

test("a branch's text is never a command in the log, nor markup in the summary", () => {
  const staysText = (text: string) => {
    const verdict = verdictWith(
      {
        path: text,
        message: `It quotes ${code(text)}.`,
        inHead: [{ path: text, line: 2, endLine: 3 }],
        causes: [{ commit: "d", title: text }],
        sides: [{ line: 1, target: [text], head: [text] }],
      },
      [{ path: text, reason: text }],
    );

    const message = `It quotes ${code(text)}.\n`;
    expect(commandsIn(verdictInWorkflowLog(verdict))).toEqual([
      { command: "error", title: "text-conflict", file: text, line: "2", endLine: "3", message },
    ]);
    expect(new MarkdownIt({ html: true }).render(verdictInJobSummary(verdict))).not.toContain("<img");
  };

  fc.assert(fc.property(usersText, staysText), { seed: 1, numRuns: 200 });
});

test("a line of the merged file is not passed off as a line of the pull request", () => {
  const log = verdictInWorkflowLog(verdictWith({ severity: "warn", path: "a.ts", line: 7 }));

  expect(commandsIn(log)).toEqual([
    { command: "warning", title: "text-conflict at a.ts:7", file: "a.ts", message: "\n" },
  ]);
});

test.for(["time", "crash", "registry"] as const)(
  "after a setback of %s, the advice is for a workflow's user",
  (kind) => {
    const verdict = verdictWith({ rule: "analysis-incomplete", ...analysisIncomplete({ kind, detail: "x" }, []) });

    for (const text of [verdictInWorkflowLog(verdict), verdictInJobSummary(verdict)]) {
      expect(text).toContain("analysis-incomplete: warn");
      expect(text).not.toMatch(/\/guard|accept|the command|this checkout|whoever runs/);
    }
  },
);
