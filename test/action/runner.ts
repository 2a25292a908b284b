// As much of GitHub's runner, of actions/checkout and of actions/cache as `action.yml` needs.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { parse } from "yaml";
import type { Repo } from "../support/repo.js";
import { gitEnv, gitIn } from "../support/work-tree.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

export class Runner {
  /** The keys that were saved, oldest first. No file is copied. */
  readonly cache: string[] = [];

  constructor(
    private readonly repo: Repo,
    private readonly folder: string,
  ) {}

  /** A new machine, with one commit checked out and the token in git's configuration. */
  async checkOut(commit: string, ref: string) {
    const { sandbox, name } = this.repo;
    const machine = await mkdtemp(join(this.folder, "runner-"));
    const [workspace, temp] = [join(machine, "work space"), join(machine, "temp")];
    for (const path of [workspace, temp]) await mkdir(path);
    const git = (...args: string[]) => gitIn(workspace, ...args);
    const local = ref.replace(/^refs\/heads\//, "refs/remotes/origin/").replace(/^refs\/pull\//, "refs/remotes/pull/");
    await git("init", "--quiet", "--template=");
    await git("remote", "add", "origin", `${sandbox.apiUrl}/${name}.git`);
    const login = btoa(`x-access-token:${sandbox.admin.token}`);
    await git("config", `http.${sandbox.apiUrl}/.extraheader`, `AUTHORIZATION: basic ${login}`);
    await git("fetch", "--no-tags", "--prune", "--no-recurse-submodules", "--depth=1", "origin", `+${commit}:${local}`);
    await git("checkout", "--force", ...(ref.startsWith("refs/heads/") ? ["-B", ref.slice(11)] : []), local);
    return { workspace, temp, git };
  }

  async runAction({ workspace, temp }: { workspace: string; temp: string }, event: object) {
    const { sandbox, name } = this.repo;
    const [eventFile, summaryFile, outputFile] = ["event", "summary", "output"].map((file) => join(temp, file));
    await writeFile(eventFile, JSON.stringify(event));
    await writeFile(summaryFile, "");
    const { GUARD_CACHE_DIR: _, ...machineEnv } = gitEnv;
    const runnerEnv = {
      ...machineEnv,
      GITHUB_ACTION_PATH: `${ROOT}./`,
      GITHUB_API_URL: sandbox.apiUrl,
      GITHUB_EVENT_PATH: eventFile,
      GITHUB_OUTPUT: outputFile,
      GITHUB_REPOSITORY: name,
      GITHUB_STEP_SUMMARY: summaryFile,
      RUNNER_ARCH: "X64",
      RUNNER_OS: "Linux",
      RUNNER_TEMP: temp,
    };
    const contexts = {
      steps: {},
      inputs: { path: ACTION.inputs.path.default },
      github: { token: sandbox.admin.token },
      runner: { temp },
      cancelled: () => false,
    };
    const evaluate = (expression: string) =>
      runInNewContext(expression.replace(/\.([\w-]+)/g, '?.["$1"]'), contexts) ?? "";
    const filled = (values: Record<string, string> = {}) =>
      Object.fromEntries(
        Object.entries(values).map(([key, text]) => [key, text.replace(/\$\{\{(.+?)\}\}/g, (_, it) => evaluate(it))]),
      );

    const job = { code: 0, log: "", ran: [] as string[] };
    for (const step of ACTION.runs.steps) {
      const condition = step.if?.replace(/^\$\{\{|\}\}$/g, "") ?? "true";
      if ((job.code !== 0 && !condition.includes("cancelled()")) || !evaluate(condition)) continue;
      if (step.uses) {
        contexts.steps[step.id] = { outputs: this.#useCache(step.uses, filled(step.with)) };
        continue;
      }
      await writeFile(outputFile, "");
      const { code, log } = await bash(step.run, workspace, { ...runnerEnv, ...filled(step.env) });
      Object.assign(job, { code: job.code || code, log: job.log + log, ran: [...job.ran, step.name] });
      const outputs = (await readFile(outputFile, "utf8")).matchAll(/^(\w+)=(.*)$/gm);
      contexts.steps[step.id] = { outputs: Object.fromEntries([...outputs].map(([, key, value]) => [key, value])) };
    }
    return { ...job, commands: commandsIn(job.log), summary: await readFile(summaryFile, "utf8") };
  }

  #useCache(action: string, { key, path, "restore-keys": prefix }: Record<string, string>) {
    if (!key || /\/\.\.?\//.test(path)) throw new Error(`actions/cache refuses the key "${key}" or the path ${path}`);
    if (action.startsWith("actions/cache/save@")) {
      if (path.trim().split("\n").every(existsSync)) this.cache.push(key);
      return {};
    }
    const matched = this.cache.findLast((saved) => saved === key || (prefix && saved.startsWith(prefix)));
    return { "cache-hit": String(matched === key), "cache-matched-key": matched };
  }
}

function bash(script: string, cwd: string, env: NodeJS.ProcessEnv) {
  return new Promise<{ code: number; log: string }>((resolve) => {
    execFile("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], { cwd, env }, (error, out, err) =>
      resolve({ code: error ? Number(error.code) : 0, log: out + err }),
    );
  });
}

/** The commands that the runner would obey, in either of its two syntaxes. */
export function commandsIn(log: string) {
  const commands: Record<string, string>[] = [];
  let awaited: string | undefined;
  for (const line of log.split(/\r\n?|\n/)) {
    const [, command, list = "", data] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)/s.exec(line) ?? /##\[([\w-]+)(.*?)\](.*)/s.exec(line) ?? [];
    if (command === undefined) continue;
    if (awaited) awaited = command === awaited ? undefined : awaited;
    else if (command === "stop-commands") awaited = data;
    else {
      const properties = list.split(",").map((pair) => pair.split(/=(.*)/s, 2).map(decodeURIComponent));
      commands.push({ command, ...Object.fromEntries(properties), message: decodeURIComponent(data) });
    }
  }
  return commands;
}
