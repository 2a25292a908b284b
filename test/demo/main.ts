// `npm run demo`: the sandbox, the real service, and scripted agents racing real branches.
import { once } from "node:events";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { startSandbox } from "../sandbox/sandbox.js";
import { type ServiceProcess, serviceEnv, startServiceProcess } from "../sandbox/service-process.js";
import { Repo } from "../support/repo.js";
import { leaveWorkInProgress } from "./busy-day.js";
import { crowdedFiles } from "./crowd.js";
import { heading, quote, say } from "./narration.js";
import { inventPast } from "./past.js";
import { FILES, play } from "./script.js";
import { announceTrain, runTrain } from "./train.js";

const { values } = parseArgs({ options: { keep: { type: "boolean" }, agents: { type: "string", default: "20" } } });
const agents = Number(values.agents);
if (!Number.isInteger(agents) || agents < 2) throw new Error("--agents takes a whole number, 2 or more.");
const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
const stopped = once(stop.signal, "abort");

const folder = await mkdtemp(join(tmpdir(), "guard-demo-"));
const sandbox = await startSandbox();
let service: ServiceProcess | undefined;

async function show() {
  say("Starting a GitHub stand-in and the real Integration Guard service. Nothing leaves this machine.");
  service = await startServiceProcess({ env: await serviceEnv(sandbox, join(folder, "data")), signal: stop.signal });
  await mkdir(join(folder, "clone"));
  const repo = await Repo.create(sandbox, join(folder, "clone"), FILES);
  await play(repo);

  heading("The history of main");
  quote(await repo.remote("log", "--graph", "--format=%h %s (%an)", "main"));
  await crowdedFiles(repo, agents);
  if (!values.keep) return;
  await leaveWorkInProgress(repo);
  await inventPast(pathToFileURL(join(folder, "data/guard.db")).href);
  announceTrain();
  heading("Still running. Press Ctrl-C to stop");
  say(`git clone ${sandbox.cloneUrl(repo.name, sandbox.admin)}`);
  say(`curl -H 'Authorization: Bearer ${sandbox.admin.token}' '${sandbox.apiUrl}/repos/${repo.name}/pulls?state=all'`);
  say(`The board is at ${service.url}/repos/${repo.name}. Sign in as admin.`);
  say("Its Queue tab shows the train. The month of figures under Insights is made up, apart from this last hour.");
  await runTrain(repo, stop.signal);
}

try {
  await Promise.race([show(), stopped]);
} catch (error) {
  console.error(error, `\nThe service's log:\n${service?.output()}`);
  process.exitCode = 1;
} finally {
  await service?.kill();
  await sandbox.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
