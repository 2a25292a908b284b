// `npm run test:package [-- <git URL>]`: packs and installs the package as the README says, and uses it.
// With no argument it packs this checkout. It needs the npm registry, so `npm test` leaves it out.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { blocks } from "../../src/model/verdict.js";
import { until } from "../demo/narration.js";
import { startSandbox } from "../sandbox/sandbox.js";
import { type ServiceProcess, serviceEnv, startServiceProcess } from "../sandbox/service-process.js";
import { run } from "../support/cli.js";
import { Repo } from "../support/repo.js";
import { BROKEN_BY_THE_MERGE, mixedHistory } from "./mixed-history.js";

const folder = await mkdtemp(join(tmpdir(), "guard-package-"));
const sandbox = await startSandbox();
let service: ServiceProcess | undefined;

function npm(cwd: string, ...args: string[]) {
  // Without the variables that `npm run` set, the new project is not mistaken for this one.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("npm_")));
  return execFileSync("npm", [...args, "--loglevel=error"], {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", 2],
  });
}

try {
  const packed = npm(".", "pack", process.argv[2] ?? ".", "--pack-destination", folder);
  npm(folder, "install", "--global", "--prefix", folder, `./${packed.trim().split("\n").at(-1)}`);
  const bin = join(folder, "bin/integration-guard");

  service = await startServiceProcess({ bin, env: await serviceEnv(sandbox, join(folder, "data")) });
  await mkdir(join(folder, "clone"));
  const repo = await Repo.create(sandbox, join(folder, "clone"), { "a.ts": "export const a = 1;\n" });
  const lands = await repo.openPull({ "a.ts": ["1", "2"] });
  const collides = await repo.openPull({ "a.ts": ["1", "3"] });
  await lands.label("guard:ready");
  await until("the installed service lands a pull request", () => lands.isMerged());

  for (const path of ["/sign-in", "/assets/app.css"]) assert.equal((await fetch(service.url + path)).status, 200);

  const { code, stdout } = await run(["check", collides.branch, "--repo", repo.gitDir, "--json"], { script: [bin] });
  assert.equal(code, 1);
  assert.deepEqual(
    JSON.parse(stdout).findings.map(({ rule, causes }) => [rule, causes[0].pull]),
    [["text-conflict", 1]],
  );

  const mixed = await mixedHistory(join(folder, "mixed"));
  const replayed = await run(["replay", "--repo", mixed, "--json"], { script: [bin] });
  assert.equal(replayed.code, 0);
  const [{ verdict }] = JSON.parse(replayed.stdout).merges;
  assert.deepEqual(
    verdict.findings
      .filter(blocks)
      .map(({ path }) => path)
      .sort(),
    BROKEN_BY_THE_MERGE,
  );
  console.log("The installed package landed a pull request, printed a verdict and replayed a merge.");
} finally {
  await service?.kill();
  await sandbox.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
