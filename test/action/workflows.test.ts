import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { ACTION, ROOT } from "./runner.js";

/** CI skips nothing. */
const hasActionlint = !spawnSync("actionlint", ["-version"]).error || Boolean(process.env.CI);
if (!hasActionlint) console.warn("Skipping the tests that need actionlint: put it on PATH.");

function problemsIn(workflow: string) {
  const { error, status, stdout, stderr } = spawnSync("actionlint", ["-"], { input: workflow, encoding: "utf8" });
  if (error) throw error;
  return status === 0 ? "" : `${status} ${stdout}${stderr}`;
}

describe.skipIf(!hasActionlint)("actionlint passes", () => {
  test.for([
    ["README.md", 1],
    ["docs/action.md", 1],
    ["docs/landing.md", 2],
  ] as const)("the workflows in %s", ([page, count]) => {
    const workflows = new MarkdownIt()
      .parse(readFileSync(join(ROOT, page), "utf8"), {})
      .filter(({ info, content }) => info === "yaml" && content.startsWith("on:"));

    expect(workflows.map(({ content }) => problemsIn(content))).toEqual(Array(count).fill(""));
  });

  // It reads no composite action, so they are put in a workflow.
  test("the Action's own steps", () => {
    const on = { workflow_call: { inputs: { path: { type: "string" } } } };
    const jobs = { guard: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } };

    expect(problemsIn(stringify({ on, jobs }))).toBe("");
  });
});

test("no script of the Action has an expression pasted into it", () => {
  expect(ACTION.runs.steps.filter(({ run }) => run?.includes("${{"))).toEqual([]);
});
