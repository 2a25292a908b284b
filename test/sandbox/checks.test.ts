import { expect } from "vitest";
import { ACME, payloads, test } from "./fixture.js";

const ANNOTATION = {
  path: "a.txt",
  start_line: 1,
  end_line: 1,
  annotation_level: "failure",
  message: "Wrong",
} as const;
const BUTTON = { label: "Land", description: "Land this", identifier: "land" };
const OUTPUT = { title: "Title", summary: "Summary" };

test("a newer run of one name supersedes the older, and settles the suite", async ({ sandbox, github, clone }) => {
  const { sha } = await clone.propose("agent/topic");
  const run = { ...ACME, name: "test", head_sha: sha };
  await github.checks.create({ ...run, conclusion: "failure" });
  const { data } = await github.checks.create({ ...run, status: "in_progress" });
  async function suites() {
    return (await github.checks.listSuitesForRef({ ...ACME, ref: sha })).data.check_suites;
  }

  expect(await suites()).toMatchObject([
    { app: { slug: "integration-guard" }, status: "queued", latest_check_runs_count: 0 },
    { app: { slug: "ci" }, status: "in_progress", conclusion: null, latest_check_runs_count: 1 },
  ]);
  await github.checks.update({ ...ACME, check_run_id: data.id, conclusion: "success" });

  const path = "/repos/acme/app/commits/agent/topic/check-runs";
  expect((await github.request(`GET ${path}`)).data.check_runs).toMatchObject([{ conclusion: "success" }]);
  expect((await github.checks.listForRef({ ...ACME, ref: "agent/topic", filter: "all" })).data.total_count).toBe(2);
  expect(payloads(sandbox, "check_suite").map((one) => one.check_suite.conclusion)).toEqual(["failure", "success"]);
});

test("refuses a check run over GitHub's limits", async ({ app, clone }) => {
  const run = { ...ACME, name: "guard", head_sha: await clone.git("rev-parse", "main") };
  const faults = [
    { output: { ...OUTPUT, summary: "a".repeat(65_536) } },
    { output: { ...OUTPUT, text: "é".repeat(32_768) } },
    { output: { ...OUTPUT, annotations: Array(51).fill(ANNOTATION) } },
    { output: { ...OUTPUT, annotations: [{ ...ANNOTATION, title: "a".repeat(256) }] } },
    { actions: Array(4).fill(BUTTON) },
    { actions: [{ ...BUTTON, description: "a".repeat(41) }] },
    { status: "completed" as const },
    { head_sha: "1".repeat(40) },
  ];

  for (const fault of faults) {
    await expect(app.rest.checks.create({ ...run, ...fault })).rejects.toMatchObject({ status: 422 });
  }
  expect((await app.rest.checks.listForRef({ ...ACME, ref: "main" })).data.total_count).toBe(0);
});

test("updates add annotations, and only the owning App may make them", async ({ github, app, clone }) => {
  const output = { ...OUTPUT, annotations: Array(50).fill(ANNOTATION) };
  const head_sha = await clone.git("rev-parse", "main");
  const { data } = await app.rest.checks.create({ ...ACME, name: "guard", head_sha, output });
  const run = { ...ACME, check_run_id: data.id };

  await app.rest.checks.update({ ...run, output });

  expect(await github.paginate(github.checks.listAnnotations, run)).toHaveLength(100);
  await expect(github.checks.update({ ...run, conclusion: "success" })).rejects.toMatchObject({ status: 403 });
});

test("buttons and re-runs reach the App", async ({ sandbox, github, app, clone }) => {
  const run = { ...ACME, name: "guard", head_sha: await clone.git("rev-parse", "main") };
  const { data } = await app.rest.checks.create({ ...run, conclusion: "success", actions: [BUTTON] });

  sandbox.pressButton("acme/app", data.id, "land", sandbox.admin);
  await github.checks.rerequestRun({ ...ACME, check_run_id: data.id });

  expect(() => sandbox.pressButton("acme/app", data.id, "retry", sandbox.admin)).toThrow('no button "retry"');
  expect(payloads(sandbox, "check_run").slice(2)).toMatchObject([
    { action: "requested_action", requested_action: { identifier: "land" }, sender: { login: "admin" } },
    { action: "rerequested", check_run: { id: data.id, status: "completed" } },
  ]);
});

test("the combined status takes each context's latest, and is pending with none", async ({ github, clone }) => {
  const sha = await clone.git("rev-parse", "main");
  async function combined() {
    return (await github.repos.getCombinedStatusForRef({ ...ACME, ref: "main" })).data.state;
  }

  expect(await combined()).toBe("pending");
  await github.repos.createCommitStatus({ ...ACME, sha, context: "build", state: "error" });
  expect(await combined()).toBe("failure");
  await github.repos.createCommitStatus({ ...ACME, sha, context: "Build", state: "success" });
  expect(await combined()).toBe("success");
  expect((await github.repos.listCommitStatusesForRef({ ...ACME, ref: sha })).data).toHaveLength(2);
});
