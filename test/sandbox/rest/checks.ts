import { z } from "zod";
import { NEEDS } from "../http/access.js";
import { ApiError } from "../http/api-error.js";
import { ensureSuite, rerequestRun, settleRun } from "../state/checks.js";
import { latestRuns } from "../state/latest-runs.js";
import type { App, CheckRun, CheckSuite } from "../state/model.js";
import { nextRecordId, timestamp } from "../state/stamps.js";
import { annotationView, checkRunView, checkSuiteView } from "../views/checks.js";
import { type Call, REPO, type Routes, readBody, repositoryOf, requireCommit, withId } from "./call.js";
import { applyEdit, checkRunEdit, newCheckRun, requireConclusion } from "./check-run-input.js";
import { pageOf } from "./paging.js";

const newCheckSuite = z.object({ head_sha: z.string() });

export function checkRoutes(api: Routes): void {
  api.post(`${REPO}/check-runs`, async (c) => {
    const repository = repositoryOf(c, NEEDS.writeChecks);
    const input = await readBody(c, newCheckRun);
    requireConclusion(input);
    const { sha } = await requireCommit(repository, input.head_sha);
    const run = queuedRun(ensureSuite(repository, actingApp(c), sha), input.name);
    applyEdit(run, input);
    repository.checkRuns.push(run);
    settleRun(c.env.hub, run, input.conclusion ? ["created", "completed"] : ["created"], c.env.caller.account);
    return c.json(checkRunView(c.env.hub, run), 201);
  });

  api.patch(`${REPO}/check-runs/:id`, async (c) => {
    const run = withId(c, repositoryOf(c, NEEDS.writeChecks).checkRuns);
    requireOwner(c, run);
    const edit = await readBody(c, checkRunEdit);
    requireConclusion(edit);
    const concludes = edit.conclusion !== undefined && edit.conclusion !== run.conclusion;
    applyEdit(run, edit);
    settleRun(c.env.hub, run, concludes ? ["completed"] : [], c.env.caller.account);
    return c.json(checkRunView(c.env.hub, run));
  });

  api.get(`${REPO}/check-runs/:id`, (c) => {
    return c.json(checkRunView(c.env.hub, withId(c, repositoryOf(c, NEEDS.readChecks).checkRuns)));
  });

  api.get(`${REPO}/check-runs/:id/annotations`, (c) => {
    const { annotations, suite } = withId(c, repositoryOf(c, NEEDS.readChecks).checkRuns);
    return c.json(pageOf(c, annotations).map((annotation) => annotationView(c.env.hub, suite, annotation)));
  });

  api.post(`${REPO}/check-runs/:id/rerequest`, (c) => {
    const run = withId(c, repositoryOf(c, NEEDS.writeChecks).checkRuns);
    // A writer's call stands for the Re-run link, which works on any App's run.
    if (c.env.caller.kind !== "user") requireOwner(c, run);
    if (run.status !== "completed") throw new ApiError(422, "This check run is not rerequestable");
    rerequestRun(c.env.hub, run, c.env.caller.account);
    return c.json({}, 201);
  });

  api.get(`${REPO}/commits/:ref{.+}/check-runs`, async (c) => {
    const { filter, check_name: name, status } = c.req.query();
    const runs = (await suitesOf(c, c.req.param("ref")))
      .flatMap((suite) => (filter === "all" ? allRuns(suite) : latestRuns(suite)))
      .filter((run) => (!name || run.name === name) && (!status || run.status === status))
      .sort((a, b) => b.id - a.id);
    return c.json({ total_count: runs.length, check_runs: pageOf(c, runs).map((run) => checkRunView(c.env.hub, run)) });
  });

  api.get(`${REPO}/commits/:ref{.+}/check-suites`, async (c) => {
    const name = c.req.query("check_name");
    const all = await suitesOf(c, c.req.param("ref"));
    const suites = all.filter((suite) => !name || allRuns(suite).some((run) => run.name === name));
    const page = pageOf(c, suites).map((suite) => checkSuiteView(c.env.hub, suite));
    return c.json({ total_count: suites.length, check_suites: page });
  });

  api.post(`${REPO}/check-suites`, async (c) => {
    const repository = repositoryOf(c, NEEDS.writeChecks);
    const { sha } = await requireCommit(repository, (await readBody(c, newCheckSuite)).head_sha);
    const count = repository.checkSuites.length;
    const suite = ensureSuite(repository, actingApp(c), sha);
    return c.json(checkSuiteView(c.env.hub, suite), repository.checkSuites.length > count ? 201 : 200);
  });
}

/** Only Apps write checks on GitHub. Here a writer's token acts as the App `ci`, so that curl can play CI. */
function actingApp({ env }: Call): App {
  const { hub, caller } = env;
  return caller.kind === "user" ? (hub.apps.find(({ bot }) => bot === caller.account) ?? hub.ci) : caller.app;
}

function requireOwner(c: Call, run: CheckRun): void {
  const app = actingApp(c);
  if (run.suite.app === app) return;
  const message = `Invalid app_id \`${app.id}\` - check run can only be modified by the GitHub App that created it.`;
  throw new ApiError(403, message);
}

async function suitesOf(c: Call, ref: string): Promise<CheckSuite[]> {
  const repository = repositoryOf(c, NEEDS.readChecks);
  const { sha } = await requireCommit(repository, ref);
  const appId = c.req.query("app_id");
  return repository.checkSuites.filter((suite) => suite.sha === sha && (!appId || String(suite.app.id) === appId));
}

function allRuns(suite: CheckSuite): CheckRun[] {
  return suite.repository.checkRuns.filter((run) => run.suite === suite);
}

function queuedRun(suite: CheckSuite, name: string): CheckRun {
  return {
    id: nextRecordId(),
    suite,
    name,
    status: "queued",
    conclusion: null,
    externalId: "",
    detailsUrl: null,
    startedAt: timestamp(),
    completedAt: null,
    output: { title: null, summary: null, text: null },
    annotations: [],
    actions: [],
  };
}
